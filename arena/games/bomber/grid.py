"""The geometry of a map, which the rules, the keyboard and the house bots all need."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import floor

import numpy as np

Cell = tuple[int, int]
Area = tuple[int, int, int, int]  # x, y, width, height
Rows = Sequence[str]

WALL, CRATE, FLOOR = "#", ".", " "
SOLID = (WALL, CRATE)

HALF_WIDTH = 0.4  # of a player's square
ROUND_RADIUS = 0.42  # of a barrel, and of a bomb that can be kicked
STRIDE = 0.2  # cells a tick


def symbol_at(rows: Rows, x: int, y: int) -> str:
    """Beyond the map, all is wall."""
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else WALL


def cell_at(x: float, y: float) -> Cell:
    return floor(x), floor(y)


def centre_of(cell: Cell) -> tuple[float, float]:
    return cell[0] + 0.5, cell[1] + 0.5


def cells_of(area: Area) -> Iterator[Cell]:
    left, top, width, height = area
    return ((x, y) for x in range(left, left + width) for y in range(top, top + height))


def touches(x: float, y: float, area: Area) -> bool:
    """Whether the square of a player at (x, y) strictly overlaps the area."""
    left, top, width, height = area
    return (
        left < x + HALF_WIDTH
        and x - HALF_WIDTH < left + width
        and top < y + HALF_WIDTH
        and y - HALF_WIDTH < top + height
    )


def blast_areas(rows: Rows, cell: Cell, reach: int) -> tuple[Area, Area]:
    """The horizontal and the vertical bar of a blast. An arm stops before a wall, or on a crate."""
    x, y = cell

    def arm(dx: int, dy: int) -> int:
        for length in range(1, reach + 1):
            symbol = symbol_at(rows, x + dx * length, y + dy * length)
            if symbol in SOLID:
                return length - (symbol == WALL)
        return reach

    west, east, north, south = arm(-1, 0), arm(1, 0), arm(0, -1), arm(0, 1)
    return (x - west, y, west + east + 1, 1), (x, y - north, 1, north + south + 1)


@lru_cache(maxsize=16)
def closing_schedule(width: int, height: int, start: int, duration: int) -> dict[int, list[Cell]]:
    """The cells that turn to wall, by tick: ring by ring, each from its four corners alike."""
    x, y = np.indices((width, height)).reshape(2, -1)
    ring, along = np.sort([np.minimum(x, width - 1 - x), np.minimum(y, height - 1 - y)], axis=0)
    # The outermost ring is wall already on most maps, so it takes no time.
    lap = width + height
    waves, wave = np.unique(np.where(ring, ring * lap + along, lap + 1), return_inverse=True)
    in_order = np.array([start + wave * duration // len(waves), x, y])[:, wave.argsort(kind="stable")]
    schedule: dict[int, list[Cell]] = {}
    for tick, column, row in zip(*in_order.tolist(), strict=True):
        schedule.setdefault(tick, []).append((column, row))
    return schedule
