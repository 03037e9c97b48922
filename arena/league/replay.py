"""A replay, read with no trust in whoever made it."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch, Match, Turn
from arena.engine.setup import Setup
from arena.engine.text import printable
from arena.engine.world import Event
from arena.games import find_game
from arena.league.replay_file import (
    Ending,
    Header,
    Reel,
    Tick,
    frames,
    raw,
    unpack,
    unpacked_size,
    without_blank_tail,
)

MAX_FILE_BYTES = 256 << 20
MAX_UNPACKED_BYTES = 1 << 30
MAX_TICKS = 500_000
MAX_STATE_BYTES = 4 << 20
MAX_EVENT_BYTES = 128 << 10  # of one tick
MAX_ALL_EVENT_BYTES = 32 << 20
_MAX_MARKS = 500

_events = msgspec.msgpack.Decoder(list[Event])


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """A stranger's states can trip any of a game's code, and that must read as a damaged file."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{path} cannot be played: {refusal}") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}") from None
    except Exception as error:
        raise Refusal(f"{path} cannot be played: it is damaged ({error!r:.100})") from None


def read_header(path: Path) -> Header:
    with refusing(path), path.open("rb") as file:
        return _header(frames(file))


class Replay:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ticks = 0
        self.marked: list[tuple[int, Event]] = []  # the events that the feed tells of
        self.ending: Ending | None = None  # None if it was cut short
        self._reels: list[bytes] = []
        self._event_bytes = 0
        self._starts: list[int] = []
        self._cached: tuple[int, list[Tick]] = -1, []
        with refusing(path):
            if path.stat().st_size > MAX_FILE_BYTES:
                raise Refusal(f"it is larger than {MAX_FILE_BYTES >> 20} MiB")
            blocks = frames(BytesIO(without_blank_tail(path.read_bytes())))
            self._describe(_header(blocks))
            self._index(list(blocks))

    def state(self, number: int) -> Any:
        """After that tick, counting from 1."""
        return self._states.decode(_bounded(self._tick(number).state, MAX_STATE_BYTES, number))

    def events(self, number: int) -> list[Event]:
        return _events.decode(_bounded(self._tick(number).events, MAX_EVENT_BYTES, number))

    def turns(self) -> Iterator[Turn[Any]]:
        decoder = msgspec.msgpack.Decoder(Turn[self.game.command_type])  # type: ignore[name-defined]
        for number in range(1, self.ticks + 1):
            yield decoder.decode(_bounded(self._tick(number).turn, MAX_STATE_BYTES, number))

    def first_difference(self) -> int | None:
        """The first tick at which today's rules, given the stored commands, disagree with the file."""
        with refusing(self.path):
            match: AnyMatch = Match(self.game, self.setup, [])
            match.script = self.turns()
            while match.ticks < self.ticks:
                if match.result is not None:
                    return match.ticks + 1
                match.step()
                stored = self._tick(match.ticks)
                if (
                    raw(self.game.coarse(match.snapshot)) != stored.state
                    or raw(match.events) != stored.events
                ):
                    return match.ticks
            if self.ending:
                match.forfeits = self.ending.forfeits
                if (match.result, match.state_hash) != (self.ending.result, self.ending.state_hash):
                    return match.ticks
            return None

    def _describe(self, header: Header) -> None:
        game = self.game = find_game(header.game)
        level = msgspec.msgpack.decode(header.level, type=game.level_type)
        settings = msgspec.msgpack.decode(header.settings, type=game.settings_type)
        if len(header.players) not in level.seats:
            raise Refusal("it is damaged")
        self.setup: Setup[Any, Any] = Setup(level, settings, header.seed, len(header.players))
        self.names = [printable(name) for name in header.players]
        self.looks, self.bots = header.looks, set(header.bots)
        self._states = msgspec.msgpack.Decoder(game.snapshot_type)

    def _index(self, blocks: list[bytes]) -> None:
        if sum(map(unpacked_size, blocks)) > MAX_UNPACKED_BYTES:
            raise Refusal(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB")
        for frame in blocks:
            block = unpack(frame)
            if self.ending or isinstance(block, Header):
                raise Refusal("it is damaged")
            if isinstance(block, Ending):
                self.ending = block
            else:
                self._add_reel(frame, block)
        if not self.ticks:
            raise Refusal("it was cut short before its first tick")

    def _add_reel(self, frame: bytes, reel: Reel) -> None:
        self._reels.append(frame)
        self._starts.append(self.ticks + 1)
        self._cached = len(self._reels) - 1, reel.ticks
        for tick in reel.ticks:
            self.ticks += 1
            self._event_bytes += len(tick.events)
            if self._event_bytes > MAX_ALL_EVENT_BYTES:
                raise Refusal("it has absurdly many events")
            for event in self.events(self.ticks):
                if len(self.marked) < _MAX_MARKS and (cue := self.game.cue(event)) and cue.text:
                    self.marked.append((self.ticks, event))
        if self.ticks > MAX_TICKS:
            raise Refusal(f"it has more than {MAX_TICKS:,} ticks")

    def _tick(self, number: int) -> Tick:
        index = bisect_right(self._starts, number) - 1
        if self._cached[0] != index:
            reel = unpack(self._reels[index])
            assert isinstance(reel, Reel)
            self._cached = index, reel.ticks
        return self._cached[1][number - self._starts[index]]


def _bounded(part: msgspec.Raw, limit: int, tick: int) -> msgspec.Raw:
    if len(part) > limit:
        raise Refusal(f"its tick {tick} is absurdly large")
    return part


def _header(blocks: Iterator[bytes]) -> Header:
    frame = next(blocks, None)
    if frame is None:
        raise Refusal("it was cut short before its first tick")
    header = unpack(frame)
    if not isinstance(header, Header):
        raise Refusal("it is damaged")
    return header
