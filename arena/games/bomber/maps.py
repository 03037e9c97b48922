"""Maps: read from a drawing in text, or made from a seed."""

from functools import lru_cache
from random import Random
from string import digits

from msgspec import Struct

from arena.games.bomber.grid import CRATE, FLOOR, WALL, Cell, cells_of

MAX_SIDE = 101
MAX_PLAYERS = 64
MAX_BARRELS = 64
BARREL = "o"

_MEANINGS = {WALL: "a wall", CRATE: "a crate", FLOOR: "floor", BARREL: "a barrel"}
_CLEAR_MARKS = str.maketrans(dict.fromkeys(digits + BARREL, FLOOR))

# A random map's width and height, by the most players that it takes.
_RANDOM_SIZES = {2: (15, 11), 4: (19, 13), 8: (25, 15)}
_WIDE_SIZES = {2: (19, 9), 4: (21, 11), 8: (25, 13), 16: (31, 15)}
_MISSING_PILLARS = 0.3
_SPAWN_CLEARING = 2


class Layout(Struct, frozen=True):
    rows: tuple[str, ...]  # walls, crates and floor
    spawns: tuple[Cell, ...]  # by seat
    barrels: tuple[Cell, ...]


@lru_cache(maxsize=16)
def read_map(drawing: str, symbols: str = WALL + CRATE + FLOOR + BARREL) -> Layout:
    """Spawns go by their digit, then in reading order. A `ValueError` gives the line and the fix."""
    lines = drawn_rows(drawing)
    _check_rows(lines, symbols)
    rows = list(lines.values())
    marks = [(symbol, (x, y)) for y, row in enumerate(rows) for x, symbol in enumerate(row)]
    spawns = sorted((mark for mark in marks if mark[0] in digits), key=lambda mark: mark[0])
    barrels = tuple(cell for symbol, cell in marks if symbol == BARREL)
    if not spawns:
        raise ValueError("the map has no spawn; put a digit where each player starts")
    if len(spawns) > MAX_PLAYERS:
        raise ValueError(f"the map has {len(spawns)} spawns; keep at most {MAX_PLAYERS} digits")
    if len(barrels) > MAX_BARRELS:
        raise ValueError(f"the map has {len(barrels)} barrels; keep at most {MAX_BARRELS}")
    return Layout(tuple(row.translate(_CLEAR_MARKS) for row in rows), tuple(at for _, at in spawns), barrels)


def drawn_rows(drawing: str) -> dict[int, str]:
    """By line number."""
    lines = {number: line for number, line in enumerate(drawing.splitlines(), 1) if line}
    trimmed = {number: line.rstrip() for number, line in lines.items() if line.strip()}
    # Blanks are floor, except outside a wall that closes every row.
    return trimmed if all(line.endswith(WALL) for line in trimmed.values()) else lines


def _check_rows(lines: dict[int, str], symbols: str) -> None:
    if not lines:
        raise ValueError("the map is empty; draw rows of # for walls, . for crates and digits for spawns")
    widths = [len(line) for line in lines.values()]
    if max(len(lines), *widths) > MAX_SIDE:
        raise ValueError(f"the map is {max(widths)} by {len(lines)}; make it at most {MAX_SIDE} each way")
    usual = max(widths, key=widths.count)
    for number, line in lines.items():
        for column, symbol in enumerate(line, 1):
            if symbol not in symbols + digits:
                known = ", ".join(f"{each!r} for {_MEANINGS[each]}" for each in symbols)
                raise ValueError(
                    f"line {number} of the map has {symbol!r} in column {column}; "
                    f"use {known} or a digit for a spawn"
                )
        if len(line) != usual:
            raise ValueError(
                f"line {number} of the map has {len(line)} cells; make it {usual} long, like the other rows"
            )


def random_sizes(wide: bool) -> dict[int, tuple[int, int]]:
    return _WIDE_SIZES if wide else _RANDOM_SIZES


def _random_spawns(width: int, height: int) -> list[Cell]:
    """The corners, the middles of the sides, four more at the top and bottom, and four inside."""

    def fourfold(x: int, y: int) -> list[Cell]:
        right, bottom = width - 1 - x, height - 1 - y
        return [(x, y), (right, bottom), (right, y), (x, bottom)]

    mid_x, mid_y = width // 2, height // 2
    middles = [(mid_x, 1), (mid_x, height - 2), (1, mid_y), (width - 2, mid_y)]
    return fourfold(1, 1) + middles + fourfold(width // 4, 1) + fourfold(width // 3 | 1, height // 3 | 1)


def random_map(random: Random, players: int, crates: float, barrels: float, wide: bool = False) -> Layout:
    """A map whose four quarters mirror each other. Walls are lone pillars, so no part is cut off."""
    width, height = next(size for most, size in random_sizes(wide).items() if players <= most)
    mid_x, mid_y = width // 2, height // 2
    spawns = tuple(_random_spawns(width, height)[:players])

    def draw(x: int, y: int) -> str:
        if x == 0 or y == 0 or (x % 2 == y % 2 == 0 and random.random() > _MISSING_PILLARS):
            return WALL
        mirrored = ((min(sx, width - 1 - sx), min(sy, height - 1 - sy)) for sx, sy in spawns)
        if any(abs(x - sx) + abs(y - sy) <= _SPAWN_CLEARING for sx, sy in mirrored):
            return FLOOR
        if random.random() < barrels:
            return BARREL
        return CRATE if random.random() < crates else FLOOR

    quarter = ["".join(draw(x, y) for x in range(mid_x + 1)) for y in range(mid_y + 1)]
    rows = [row + row[-2::-1] for row in quarter + quarter[-2::-1]]
    placed = [(x, y) for x, y in cells_of((0, 0, width, height)) if rows[y][x] == BARREL]
    return Layout(tuple(row.translate(_CLEAR_MARKS) for row in rows), spawns, tuple(placed[:MAX_BARRELS]))
