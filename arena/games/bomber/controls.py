"""Held buttons to commands.

A player fits a corridor only within a tenth of a cell of its middle, which is finer than fingers can steer.
So these steer the rest of the way, with the same commands that any bot has.
"""

from collections.abc import Sequence
from math import floor

from arena.engine.pad import Pad
from arena.engine.setup import Setup
from arena.games.bomber.grid import HALF_WIDTH, SOLID, Cell, Rows, symbol_at
from arena.games.bomber.level import BomberLevel, BomberSettings
from arena.games.bomber.state import DIRECTIONS, Bomber, Command, Drop, Move, Snapshot, Stop

_SLACK = 0.5 - HALF_WIDTH + 0.001  # how far from a cell's middle a player is still wholly inside it


def controls(
    setup: Setup[BomberLevel, BomberSettings], pad: Pad, now: Snapshot, seat: int
) -> Sequence[Command]:
    return steer(pad, now, seat)


def steer(pad: Pad, now: Snapshot, seat: int) -> Sequence[Command]:
    heading = _heading(now.rows, now.bombers[seat], pad.x, pad.y)
    walk: Command = Move(DIRECTIONS[heading]) if heading in DIRECTIONS else Stop()
    return (Drop(), walk) if "a" in pad.pressed else (walk,)


def _heading(rows: Rows, me: Bomber, dx: int, dy: int) -> Cell:
    x, y = floor(me.x), floor(me.y)
    lean_x, lean_y = _lean(me.x), _lean(me.y)

    def is_open(east: int, south: int) -> bool:
        return symbol_at(rows, x + east, y + south) not in SOLID

    if dx and dy:
        # With one way shut, go at full speed the other way rather than scrape along the wall.
        shut_x, shut_y = not is_open(dx, 0) and lean_x != -dx, not is_open(0, dy) and lean_y != -dy
        return (dx, dy) if shut_x == shut_y else (0, dy) if shut_x else (dx, 0)
    if dx:
        return dx, lean_y * _sidestep(is_open(dx, 0), is_open(dx, lean_y))
    if dy:
        return lean_x * _sidestep(is_open(0, dy), is_open(lean_x, dy)), dy
    # At rest, tuck into one cell: a shoulder left in the next would catch its fire.
    return -lean_x, -lean_y


def _lean(coordinate: float) -> int:
    """Towards which neighbouring cell, if any, a player sticks out on this axis."""
    offset = coordinate % 1 - 0.5
    return (offset > _SLACK) - (offset < -_SLACK)


def _sidestep(own_lane_open: bool, leaning_lane_open: bool) -> int:
    """1 to slip further the way that the player leans, -1 to come back, 0 to hold the line."""
    return leaning_lane_open - own_lane_open
