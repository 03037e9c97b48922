"""Buttons to commands. The thrusters only change the spin, so this steadies it as a bot would."""

from arena.engine.pad import Pad
from arena.engine.setup import Setup
from arena.games.lander.aids import aided
from arena.games.lander.attitude import spin_to, turn_to
from arena.games.lander.level import Level, Settings
from arena.games.lander.state import Command, Engine, Snapshot

TURN_RATE = 0.021  # radians a tick while left or right is held


def controls(setup: Setup[Level, Settings], pad: Pad, snapshot: Snapshot, seat: int) -> list[Command]:
    lander, pulse = snapshot.landers[seat], setup.level.thrusters
    if lander.landed and (setup.level.aids or not snapshot.solids):
        # One more tap would undo the landing, or carry a weightless lander off for good.
        wanted = Command("off", "off", by_hand=True)
    elif setup.level.aids:
        wanted = aided(setup, setup.level.aids, pad, snapshot, seat)
    else:
        engine: Engine = "full" if pad.held & {"a", "up"} else "half" if "b" in pad.held else "off"
        if pad.x:
            rotation = spin_to(lander, -pad.x * TURN_RATE, pulse)
        elif "down" in pad.held:
            rotation = "off" if lander.touchdown and engine == "off" else turn_to(lander, 0.0, pulse)
        else:
            rotation = "off" if lander.touchdown else spin_to(lander, 0.0, pulse)
        wanted = Command(engine, rotation, by_hand=True)
    return [] if wanted == Command(lander.engine, lander.rotation, lander.by_hand) else [wanted]
