"""Buttons to commands. The thrusters only change the spin, so this steadies it as a bot would."""

from arena.engine.pad import Pad
from arena.engine.setup import Setup
from arena.games.lander.attitude import spin_to, turn_to
from arena.games.lander.level import Level, Settings
from arena.games.lander.state import Command, Engine, Snapshot

TURN_RATE = 0.021  # radians a tick while left or right is held


def controls(setup: Setup[Level, Settings], pad: Pad, snapshot: Snapshot, seat: int) -> list[Command]:
    lander = snapshot.landers[seat]
    if lander.landed and not snapshot.solids:
        # It is weightless now: one more tap would carry it off for good.
        wanted = Command("off", "off", by_hand=True)
    else:
        engine: Engine = "full" if pad.held & {"a", "up"} else "half" if "b" in pad.held else "off"
        if pad.x:
            rotation = spin_to(lander, -pad.x * TURN_RATE)
        elif "down" in pad.held:
            rotation = "off" if lander.touchdown and engine == "off" else turn_to(lander, 0.0)
        else:
            rotation = "off" if lander.touchdown else spin_to(lander, 0.0)
        wanted = Command(engine, rotation, by_hand=True)
    return [] if wanted == Command(lander.engine, lander.rotation, lander.by_hand) else [wanted]
