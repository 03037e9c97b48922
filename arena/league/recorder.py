"""Writes a match's replay while it is played.

Each tick is encoded once its states have been sent, and a thread packs and writes. If the thread encoded
too, it would fight the ticks for the GIL.
"""

import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from arena import __version__
from arena.engine.match import AnyMatch, Turn
from arena.engine.purpose import Purpose
from arena.league.records import Entry, Record
from arena.league.replay_file import (
    FIRST_LINE,
    MAX_REEL_TICKS,
    SUFFIX,
    Ending,
    Header,
    Reel,
    Tick,
    WovenReel,
    pack,
    raw,
)

log = logging.getLogger(__name__)

_REEL_SECONDS = 2.0  # the most that a crash can lose
_MAX_REELS_WAITING = 200

_writer = ThreadPoolExecutor(1, "replays")


def replays_dir(data_dir: Path) -> Path:
    return data_dir / "replays"


class Recorder:
    def __init__(self, match: AnyMatch, data_dir: Path) -> None:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{match.game.name}-{secrets.token_hex(3)}{SUFFIX}"
        self.path = replays_dir(data_dir) / name
        self._match = match
        self._reel_length = min(
            MAX_REEL_TICKS, max(1, round(_REEL_SECONDS / match.setup.settings.tick_seconds))
        )
        self._reel: list[Tick] = []
        self._queued = self._written = 0
        self._failed = False
        match.on_tick = self._add

    def finish(self, *, keep: bool = True) -> Future[bool]:
        """Whether the file is whole. That of a match with no result is taken away."""
        match = self._match
        match.on_tick = None
        if match.result is None or not keep:
            return _writer.submit(self._discard)
        self._flush()
        ending = Ending(match.result, match.forfeits, match.state_hash)
        return self._write(lambda: pack(ending))

    def _add(self, turn: Turn[Any]) -> None:
        match = self._match
        if match.ticks == 1:
            # Only now, because a bot may name itself during the countdown.
            header = _header(match)
            self._write(lambda: FIRST_LINE + pack(header))
        self._reel.append(Tick(raw(turn), raw(match.game.coarse(match.snapshot)), raw(match.events)))
        if len(self._reel) == self._reel_length:
            self._flush()

    def _flush(self) -> None:
        reel, self._reel = Reel(self._reel), []
        weaves = self._match.game.weaves_replays
        if self._queued - self._written > _MAX_REELS_WAITING:
            self._fail("the disk cannot keep up")
        elif reel.ticks:
            self._write(lambda: pack(WovenReel.of(reel) if weaves else reel))

    def _write(self, make: Callable[[], bytes]) -> Future[bool]:
        def append() -> bool:
            self._written += 1
            try:
                if not self._failed:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    with self.path.open("ab") as file:
                        file.write(make())
            except OSError as error:
                self._fail(str(error))
            return not self._failed

        self._queued += 1
        return _writer.submit(copy_context().run, append)  # so that its errors are logged as this match's

    def _discard(self) -> bool:
        with suppress(OSError):
            self.path.unlink()
        return False

    def _fail(self, cause: str) -> None:
        if not self._failed:
            self._failed = True
            log.error("The replay %s stops here: %s. Play goes on.", self.path, cause)


def record_of(match: AnyMatch, purpose: Purpose, replay: str) -> Record:
    early, seats = match.early_leavers, zip(match.names, match.contestants, match.result or [], strict=True)
    entries = [
        Entry(name, who.kind, how.rank, how.score, how.reason, who.id, purpose.rated and seat not in early)
        for seat, (name, who, how) in enumerate(seats)
    ]
    setup = match.setup
    return Record(
        game=match.game.name,
        level=setup.level.title,
        seed=setup.seed,
        ticks=match.ticks,
        ended=time.time(),
        replay=replay,
        purpose=purpose.name,
        entries=entries,
    )


def _header(match: AnyMatch) -> Header:
    setup = match.setup
    return Header(
        arena=__version__,
        game=match.game.name,
        level=raw(setup.level),
        # Replays are passed around, and this setting can be a path with the user's name in it.
        settings=raw(replace(setup.settings, level="")),
        seed=setup.seed,
        title=setup.level.title,
        players=match.names,
        began=time.time(),
        looks={seat: player.look for seat, player in enumerate(match.players) if player.look is not None},
        bots=[seat for seat, player in enumerate(match.players) if player.kind == "bot"],
    )
