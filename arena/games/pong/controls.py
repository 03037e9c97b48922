"""Up and down move the paddle, and button "a" launches a missile."""

from arena.engine.pad import Pad
from arena.engine.setup import Setup
from arena.games.pong.level import Level, Settings
from arena.games.pong.state import Command, Launch, Snapshot, Steer

WALL_GAP = 0.05  # a paddle that touched the wall would bounce off it, under the player's finger


def controls(setup: Setup[Level, Settings], pad: Pad, snapshot: Snapshot, seat: int) -> list[Command]:
    side = snapshot.sides[seat]
    room = (snapshot.paddle_travel - side.y if pad.y > 0 else side.y) - WALL_GAP
    direction = pad.y * min(1.0, room / snapshot.paddle_speed) if room > WALL_GAP else 0.0
    commands: list[Command] = [Steer(direction)] if direction != side.direction else []
    if "a" in pad.pressed:
        commands.append(Launch())
    return commands
