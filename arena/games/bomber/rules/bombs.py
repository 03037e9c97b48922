"""Bombs, from the drop to the last tick of fire."""

from dataclasses import dataclass

from arena.games.bomber.grid import Area, Cell, Rows, blast_areas, cell_at, cells_of, centre_of
from arena.games.bomber.level import BomberSettings
from arena.games.bomber.rules.walker import Walker
from arena.games.bomber.state import BURN_TICKS

MAX_STACKED_BOMBS = 64  # a player's, in the original dialect


@dataclass(eq=False, slots=True)
class Charge:
    """A bomb as the world keeps it."""

    number: int
    owner: int
    x: float
    y: float
    cell: Cell
    reach: int
    fuse_ends: int
    drift: tuple[float, float] = (0.0, 0.0)
    went_off: int | None = None
    ignited: int = 0  # later than `went_off` if its fuse ended while it burned
    areas: tuple[Area, Area] = ((0, 0, 0, 0), (0, 0, 0, 0))
    cells: tuple[Cell, ...] = ()  # of both areas, the horizontal one first

    def move_to(self, x: float, y: float) -> None:
        self.drift = x - self.x, y - self.y
        self.x, self.y, self.cell = x, y, cell_at(x, y)

    def ignite(self, tick: int, rows: Rows) -> None:
        if self.went_off is None:
            self.went_off = tick
        self.ignited = tick
        self.areas = blast_areas(rows, self.cell, self.reach)
        self.cells = (*cells_of(self.areas[0]), *cells_of(self.areas[1]))


class Bombs:
    def __init__(self, settings: BomberSettings) -> None:
        self.all: list[Charge] = []  # in drop order
        self.active: list[Charge] = []  # those that burn in this tick
        self._settings = settings
        self._dropped = 0

    @property
    def unlit(self) -> list[Charge]:
        return [bomb for bomb in self.all if bomb.went_off is None]

    def drop(self, walker: Walker, tick: int) -> Charge | None:
        if not self._may_drop(walker):
            return None
        fuse_ends = tick + self._settings.fuse_ticks - 1
        bomb = Charge(
            self._dropped, walker.seat, *centre_of(walker.cell), walker.cell, walker.reach, fuse_ends
        )
        self._dropped += 1
        self.all.append(bomb)
        return bomb

    def bury(self, cell: Cell) -> None:
        self.all = [bomb for bomb in self.all if bomb.cell != cell or bomb.went_off is not None]

    def burn_fuses(self, tick: int, rows: Rows) -> None:
        self.all = [bomb for bomb in self.all if bomb.went_off is None or tick < bomb.ignited + BURN_TICKS]
        self.active = []
        for bomb in self.all:
            if bomb.went_off is not None:
                self.active.append(bomb)
            if bomb.fuse_ends == tick:
                bomb.ignite(tick, rows)
                self.active.append(bomb)

    def chain(self, tick: int, rows: Rows) -> None:
        if not self.active:
            return
        waiting: dict[Cell, list[Charge]] = {}
        for bomb in self.unlit:
            waiting.setdefault(bomb.cell, []).append(bomb)
        for burning in self.active:  # which grows as the chain spreads
            if not waiting:
                return
            caught = [bomb for cell in burning.cells for bomb in waiting.pop(cell, ())]
            for bomb in sorted(caught, key=lambda bomb: bomb.number):
                bomb.ignite(tick, rows)
                self.active.append(bomb)

    def _may_drop(self, walker: Walker) -> bool:
        if self._settings.dialect == "original":
            return sum(bomb.owner == walker.seat for bomb in self.all) < MAX_STACKED_BOMBS
        out = sum(bomb.owner == walker.seat for bomb in self.unlit)
        return out < walker.bombs and walker.cell not in [bomb.cell for bomb in self.all]
