"""The map as sets of cells.

A set is an integer with one bit for each cell. Shifting it moves every cell at once, so "all the places that
are one step further" costs a few operations however many there are.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import floor

from arena.games.bomber.grid import CRATE, FLOOR, Area, Cell, cells_of
from arena.games.bomber.state import POWER_UPS

Cells = int


class Field:
    def __init__(self, rows: tuple[str, ...]) -> None:
        self._pitch = len(rows[0]) + 1  # the spare column keeps a shift from wrapping into the next row
        text = "|".join(rows)[::-1]
        self.crates = _cells_with(text, CRATE)
        self.power_ups = _cells_with(text, "".join(POWER_UPS))
        self.open = _cells_with(text, FLOOR) | self.power_ups
        self.middle = self.at(len(rows[0]) / 2, len(rows) / 2)
        self._everywhere = _cells_with(text, text.replace("|", ""))

    def at(self, x: float, y: float) -> Cells:
        return 1 << floor(y) * self._pitch + floor(x)

    def area(self, area: Area) -> Cells:
        return sum(self.at(x, y) for x, y in cells_of(area))

    def place_of(self, cell: Cells) -> Cell:
        y, x = divmod(cell.bit_length() - 1, self._pitch)
        return x, y

    def distance(self, one: Cells, other: Cells) -> int:
        (x, y), (other_x, other_y) = self.place_of(one), self.place_of(other)
        return abs(x - other_x) + abs(y - other_y)

    def around(self, cells: Cells) -> Cells:
        """The cells and their neighbours, solid or not."""
        return cells | cells << 1 | cells >> 1 | cells << self._pitch | cells >> self._pitch

    def reachable(self, start: Cells, steps: int = -1) -> Cells:
        """Where one can walk, in any number of steps unless it is given."""
        while steps and (wider := self.around(start) & self.open | start) != start:
            start, steps = wider, steps - 1
        return start

    def nearest(self, candidates: Cells, goals: Cells, *, walking: bool = True) -> Cells:
        """Those of the candidates that are closest to any goal; all of them, if no goal can be reached."""
        ground = self.open if walking else self._everywhere
        while not goals & candidates:
            wider = self.around(goals) & ground | goals
            if wider == goals:
                return candidates
            goals = wider
        return goals & candidates

    def blast(self, cell: Cells, reach: int, broken: Cells = 0) -> Cells:
        """What a bomb there would burn, once the `broken` crates have gone."""
        clear = self.open | broken
        burnt = west = east = north = south = cell
        for _ in range(reach):
            west, east, north, south = west >> 1, east << 1, north >> self._pitch, south << self._pitch
            burnt |= west | east | north | south
            west, east, north, south = west & clear, east & clear, north & clear, south & clear
        return burnt & (self.open | self.crates)


field_of = lru_cache(maxsize=32)(Field)  # all the bots of a match share one, until a cell changes


def each(cells: Cells) -> Iterator[Cells]:
    while cells:
        lowest = cells & -cells
        yield lowest
        cells ^= lowest


def _cells_with(text: str, symbols: str) -> Cells:
    wanted = set(symbols)
    return int(text.translate({ord(symbol): "01"[symbol in wanted] for symbol in set(text)}), 2)
