"""The text lines that bots send and get, without sockets."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from arena.engine.text import printable
from arena.engine.wire import Malformed
from arena.games.bomber.grid import Cell, Rows
from arena.games.bomber.level import BomberSetup, Dialect, Sliding, closing_tick, falling_walls
from arena.games.bomber.state import (
    HEADINGS,
    Barrel,
    Blast,
    Bomb,
    Bomber,
    Command,
    Drop,
    Move,
    Snapshot,
    Stop,
)

MAX_WIRE_NAME = 256
_MAX_QUOTE = 40
_MAX_TICK_DIGITS = 9
_MOVES: dict[str, Move] = {direction: Move(direction) for direction in HEADINGS}


class Join(Struct, frozen=True):
    name: str


class Query(Struct, frozen=True):
    about: Literal["update", "names"]


class Done(Struct, frozen=True):
    tick: int


class View(Struct, frozen=True):
    """What a bot knows that has kept track of every line, and has read the rules of the level."""

    seat: int
    ticks: int
    rows: tuple[str, ...]
    bombers: list[Bomber]
    bombs: list[Bomb]
    blasts: list[Blast]
    barrels: list[Barrel]
    sliding: Sliding
    fuse_ticks: int
    closing_tick: int
    falling_walls: Mapping[int, list[Cell]]
    easy_minds_walls: bool

    @property
    def me(self) -> Bomber:
        return self.bombers[self.seat]

    @property
    def rivals(self) -> list[Bomber]:
        return [other for seat, other in enumerate(self.bombers) if seat != self.seat and other.playing]


def view(setup: BomberSetup, now: Snapshot, seat: int) -> View | None:
    if not now.bombers[seat].playing:
        return None
    rules = (
        setup.level.sliding,
        setup.settings.fuse_ticks,
        closing_tick(setup),
        falling_walls(setup, now.rows),
        setup.level.easy_minds_walls,
    )
    return View(seat, now.ticks, now.rows, now.bombers, now.bombs, now.blasts, now.barrels, *rules)


def parse(line: bytes, dialect: Dialect) -> Join | Query | Done | Command:
    word, space, rest = line.decode(errors="replace").partition(" ")
    match word:
        case "move" if rest in _MOVES:
            return _MOVES[rest]
        case "done" if rest.isdecimal() and len(rest) <= _MAX_TICK_DIGITS:
            return Done(int(rest))
        case "stop":
            return Stop()
        case "drop" | "bomb" if word == "drop" or dialect == "spec":
            return Drop()
        case "join" if space:
            return Join("".join(each for each in rest[:MAX_WIRE_NAME] if each == " " or printable(each)))
        case "update" | "names":
            return Query(word)
    raise Malformed(_complaint(word, rest))


def _complaint(word: str, rest: str) -> str:
    complaints = {
        "move": f"unknown direction {rest[:_MAX_QUOTE]!r}; expected one of {', '.join(HEADINGS)}",
        "done": f"done {rest[:_MAX_QUOTE]!r} has no tick number; expected done N after tick N",
        "bomb": "the original dialect has no bomb command; expected drop",
        "join": "join has no name; expected join NAME",
    }
    expected = "join, update, names, move, stop, drop or done"
    return complaints.get(word, f"unknown command {word[:_MAX_QUOTE]!r}; expected {expected}")


def encode(lines: Iterable[str]) -> bytes:
    return "".join([f"{line}\n" for line in lines]).encode()


def idle_lines(dialect: Dialect) -> list[str]:
    return ["idle"] if dialect == "spec" else []


def named_lines(names: Mapping[int, str]) -> list[str]:
    return [f"named {seat} {names[seat]}" for seat in sorted(names)]


def loading_lines(rows: Rows, dialect: Dialect) -> list[str]:
    drawing = rows if dialect == "spec" else [f"map {y} {row}" for y, row in enumerate(rows)]
    return [f"loading {len(rows[0])}/{len(rows)}", *drawing]


def tick_lines(setup: BomberSetup, now: Snapshot, is_awaited: bool) -> Iterator[str]:
    settings = setup.settings
    if is_awaited or settings.dialect == "original":
        yield f"tick {now.ticks - 1}"
    for seat, bomber in enumerate(now.bombers):
        if bomber.connected:
            yield f"p {seat} {bomber.x}/{bomber.y} {bomber.facing}"
    for x, y, seat in now.news.drops:
        yield f"drop {x} {y} {seat}"
    yield from _party_lines(setup, now)
    yield from _change_lines(now.news.changes)
    yield from _blast_lines(now.blasts, settings.dialect)
    for seat in now.news.hurt:
        yield f"hurt {seat} {now.bombers[seat].lives}"
        if not now.bombers[seat].lives:
            yield f"died {seat}"


def over_lines(final: Snapshot, dialect: Dialect, decided: bool) -> list[str]:
    """A match that was stopped is not `decided`, and ends as one without a survivor does."""
    survivors = [seat for seat, bomber in enumerate(final.bombers) if bomber.playing and decided]
    nobody = "over -2" if dialect == "original" and len(final.bombers) > 1 else "over"
    return [f"over {survivors[0]}" if survivors else nobody, *idle_lines(dialect)]


def _blast_lines(blasts: list[Blast], dialect: Dialect) -> Iterator[str]:
    told = set()
    for blast in blasts:
        if dialect == "spec" and blast.number in told:
            continue
        told.add(blast.number)
        if blast.first or dialect == "original":
            yield f"boom {blast.cell[0]} {blast.cell[1]}"
        for x, y, width, height in blast.areas:
            yield f"fire {x} {y} {width} {height}"
        yield from _change_lines(blast.changes)


def _change_lines(changes: Iterable[tuple[int, int, str]]) -> list[str]:
    return [f"change {x}/{y} {symbol}" for x, y, symbol in changes]


def _party_lines(setup: BomberSetup, now: Snapshot) -> Iterator[str]:
    everyone = now.ticks == 1 and setup.level.has_powers
    for seat in range(len(now.bombers)) if everyone else now.news.powered:
        bomber = now.bombers[seat]
        lives = bomber.lives + (seat in now.news.hurt)  # the `hurt` line is still to come
        yield f"power {seat} {lives} {bomber.bombs} {bomber.reach} {int(bomber.kicks)}"
    for bomb in now.bombs:
        if any(bomb.drift):
            yield f"slide {bomb.number} {bomb.x}/{bomb.y}"
    for barrel in now.barrels:
        yield f"barrel {barrel.number} {barrel.x}/{barrel.y} {int(barrel.flying)}"
