"""What goes into the world each tick, and what comes out."""

from typing import Literal

from msgspec import Struct

from arena.games.bomber.grid import Area, Cell

Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
HEADINGS: dict[Direction, Cell] = {
    "N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1),
    "S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1),
}  # fmt: skip
DIRECTIONS = {heading: direction for direction, heading in HEADINGS.items()}

# The map symbol of each power-up.
POWER_UPS = {"b": "bomb", "r": "reach", "k": "kick", "l": "life"}

BURN_TICKS = 30
SHIELD_TICKS = 40  # on a classic level, those after a hit in which fire does no harm


class Move(Struct, frozen=True, array_like=True, tag=True, gc=False):
    direction: Direction


class Stop(Struct, frozen=True, array_like=True, tag=True, gc=False):
    pass


class Drop(Struct, frozen=True, array_like=True, tag=True, gc=False):
    arrival: int = 0  # a tick's drops go in this order, then by seat


Command = Move | Stop | Drop


class Bomber(Struct, frozen=True, array_like=True, gc=False):
    x: float
    y: float
    facing: Direction
    lives: int
    shield: int  # how many more ticks fire does no harm
    bombs: int  # how many it may have out
    reach: int
    kicks: bool
    connected: bool

    @property
    def playing(self) -> bool:
        return self.connected and self.lives > 0


class Bomb(Struct, frozen=True, array_like=True, gc=False):
    """One that has not gone off."""

    number: int  # counts the match's drops from 0
    owner: int
    x: float
    y: float
    fuse: int  # it goes off this many ticks from now
    reach: int
    drift: tuple[float, float]  # how far it slid in this tick


class Blast(Struct, frozen=True, array_like=True, gc=False):
    """An entry of the tick's active list. A bomb that ignites again while it burns has two."""

    number: int
    cell: Cell
    areas: tuple[Area, Area]
    first: bool  # the bomb went off in this tick
    burn: int  # how many more ticks it burns
    fuse: int  # above 0 if a chain set it off early
    reach: int
    changes: tuple[tuple[int, int, str], ...]  # the crates that it broke in this tick, and what they left


class Barrel(Struct, frozen=True, array_like=True, gc=False):
    number: int
    x: float
    y: float
    flying: bool  # fast enough to hurt


class News(Struct, gc=False, array_like=True):
    """What happened in a tick, besides its blasts."""

    drops: list[tuple[int, int, int]] = []  # x, y, seat
    changes: list[tuple[int, int, str]] = []
    powered: list[int] = []
    hurt: list[int] = []


class Snapshot(Struct, frozen=True, array_like=True):
    ticks: int  # played so far
    rows: tuple[str, ...]
    bombers: list[Bomber]
    bombs: list[Bomb]
    blasts: list[Blast]
    barrels: list[Barrel]
    news: News
