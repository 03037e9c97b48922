"""The map as it stands: symbols for the wire, and a static box in the space for each solid cell.

Boxes are made a patch at a time, as something comes near: a large map's, all at once, would stall the host.
"""

from itertools import product

import pymunk

from arena.games.bomber.grid import SOLID, WALL, Cell, cells_of, symbol_at

SOLIDS, LOOSE = 0b01, 0b10  # collision categories
_IS_SOLID = pymunk.ShapeFilter(categories=SOLIDS)
_FIND_SOLIDS = pymunk.ShapeFilter(mask=SOLIDS)
_PATCH = 4  # cells each way
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Board:
    def __init__(self, space: pymunk.Space, rows: tuple[str, ...]) -> None:
        self.rows = rows
        self._space = space
        self._boxes: dict[Cell, pymunk.Shape] = {}
        self._cells: dict[pymunk.Shape, Cell] = {}
        self._patches: set[Cell] = set()

    def __getitem__(self, cell: Cell) -> str:
        return symbol_at(self.rows, *cell)

    def __setitem__(self, cell: Cell, symbol: str) -> None:
        x, y = cell
        row = self.rows[y]
        self.rows = (*self.rows[:y], row[:x] + symbol + row[x + 1 :], *self.rows[y + 1 :])
        if symbol in SOLID and cell not in self._boxes:
            self._add_box(cell)
        elif symbol not in SOLID and cell in self._boxes:
            box = self._boxes.pop(cell)
            del self._cells[box]
            self._space.remove(box)

    def build_near(self, x: float, y: float, distance: float) -> None:
        """See that the boxes exist in a square round (x, y), which is smaller than a patch."""
        columns = int((x - distance) // _PATCH), int((x + distance) // _PATCH)
        rows = int((y - distance) // _PATCH), int((y + distance) // _PATCH)
        for patch in product(columns, rows):
            if patch not in self._patches:
                self._build(patch)

    def solids_near(self, x: float, y: float, distance: float) -> list[Cell]:
        """The solid cells that a square round (x, y) meets, by column and then by row."""
        self.build_near(x, y, distance)
        square = pymunk.BB(x - distance, y - distance, x + distance, y + distance)
        return sorted([self._cells[box] for box in self._space.bb_query(square, _FIND_SOLIDS)])

    def _build(self, patch: Cell) -> None:
        self._patches.add(patch)
        for x, y in cells_of((patch[0] * _PATCH, patch[1] * _PATCH, _PATCH, _PATCH)):
            symbol = self[x, y]
            buried = symbol == WALL and all(self[x + dx, y + dy] == WALL for dx, dy in _SIDES)
            if symbol in SOLID and not buried and (x, y) not in self._boxes:
                self._add_box((x, y))

    def _add_box(self, cell: Cell) -> None:
        x, y = cell
        box = pymunk.Poly.create_box_bb(self._space.static_body, pymunk.BB(x, y, x + 1, y + 1))
        box.filter = _IS_SOLID
        box.elasticity = 1  # pymunk multiplies the two of a contact, so the moving body's decides
        self._space.add(box)
        self._boxes[cell] = box
        self._cells[box] = cell
