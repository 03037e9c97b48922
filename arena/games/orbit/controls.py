"""Buttons to moves. A ship takes one move a tick, so buttons that are held together take turns."""

from collections.abc import Sequence

from arena.engine.pad import Button, Pad
from arena.engine.setup import Setup
from arena.games.orbit.level import OrbitLevel, OrbitSettings
from arena.games.orbit.state import Command, Move, Snapshot

TRIGGERS: dict[Button, Move] = {"b": "MINE", "c": "SEEKING", "a": "MISSILE"}
REPEAT_TICKS = 5  # a shot every tick would drain a ship in five seconds
RESERVE_ENERGY = 50  # a held trigger stops here; a fresh press always fires


def controls(
    setup: Setup[OrbitLevel, OrbitSettings], pad: Pad, snapshot: Snapshot, seat: int
) -> Sequence[Command]:
    fired_at = snapshot.pilots[seat].fired_at
    reloaded = fired_at is None or snapshot.tick + 1 - fired_at >= REPEAT_TICKS
    repeating = pad.held if reloaded and snapshot.ships[seat].energy > RESERVE_ENERGY else frozenset()
    for buttons in (pad.pressed, repeating):
        for button, weapon in TRIGGERS.items():
            if button in buttons:
                return [weapon]
    just_thrust = snapshot.pilots[seat].thrust_at == snapshot.tick
    if pad.x and ("up" not in pad.held or just_thrust or pad.pressed & {"left", "right"}):
        return ["RIGHT" if pad.x > 0 else "LEFT"]
    return ["ACCELERATE"] if "up" in pad.held else []
