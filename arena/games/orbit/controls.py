"""Buttons to moves. A ship takes one move a tick, so buttons that are held together take turns."""

from collections.abc import Sequence
from math import inf

from arena.engine.pad import Button, Pad
from arena.games.orbit.bots.helm import lead, turn, turns_to
from arena.games.orbit.bots.swerve import clear_the_sun
from arena.games.orbit.level import OrbitSetup
from arena.games.orbit.protocol import View, view
from arena.games.orbit.state import Command, Move, Snapshot, place

TRIGGERS: dict[Button, Move] = {"b": "MINE", "c": "SEEKING", "a": "MISSILE"}
REPEAT_TICKS = 5  # a shot every tick would drain a ship in five seconds
AIDED_REPEAT_TICKS = 10
AIM_TURNS = 5  # to each side of the nose, within which the aid finds a target
AIM_TICKS = 2  # before each shot; with more it would never lose a target, and the player need not aim
LINGER_TICKS = 40  # for which it goes on, if that shot is not fired
RIVALS_WATCHED = 4
RESERVE_ENERGY = 50  # a held trigger stops here, but a fresh press still fires


def controls(setup: OrbitSetup, pad: Pad, snapshot: Snapshot, seat: int) -> Sequence[Command]:
    pilot, aids, reload = snapshot.pilots[seat], setup.level.aids, setup.level.ships.reload
    since_shot = inf if pilot.fired_at is None else snapshot.tick + 1 - pilot.fired_at
    pause = max(reload, AIDED_REPEAT_TICKS if aids else REPEAT_TICKS)
    repeating = since_shot >= pause and snapshot.ships[seat].energy > RESERVE_ENERGY
    for buttons, fires in ((pad.pressed, since_shot >= reload), (pad.held, repeating)):
        for button, weapon in TRIGGERS.items():
            if fires and button in buttons:
                return [weapon]
    move: Move | None = "ACCELERATE" if "up" in pad.held else None
    if pad.x and (not move or pilot.thrust_at == snapshot.tick or pad.pressed & {"left", "right"}):
        move = "RIGHT" if pad.x > 0 else "LEFT"
    if aids and (seen := view(setup, snapshot, seat)):
        if not pad.x and -LINGER_TICKS < pause - since_shot <= AIM_TICKS:
            move = _aim(seen) or move
        move = clear_the_sun(seen) or move
    return [move] if move else []


def _aim(view: View) -> Move | None:
    """Turn to lead the rival at whom the ship most nearly points."""
    you = view.you
    choices = []
    for rival in sorted(view.others, key=lambda other: abs(place(other) - place(you)))[:RIVALS_WATCHED]:
        turns = turns_to(you, lead(you, rival))
        choices.append((min(abs(turns), abs(turns_to(you, place(rival) - place(you)))), turns))
    off, turns = min(choices, default=(0, 0))
    return turn(turns) if turns and off <= AIM_TURNS else None
