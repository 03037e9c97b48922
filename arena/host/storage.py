"""Keeps what matches produce, with the disk's work on other threads."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy
from math import inf
from pathlib import Path
from typing import TypeVar

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.host.live_match import LiveMatch, Result
from arena.host.options import HostOptions
from arena.league.recorder import Recorder, record_of
from arena.league.results import Locked, Results, Update
from arena.league.roster import Roster
from arena.league.saver import RETRY_SECONDS, Saver
from arena.league.tournament_match import TournamentMatch

log = logging.getLogger(__name__)

T = TypeVar("T")

_ROSTER_SECONDS = 10  # for which a starting host waits for a locked database
_REMINDER_SECONDS = 15


class Storage:
    def __init__(self, options: HostOptions, roster: Roster) -> None:
        self.data_dir: Path = options.data_dir
        self.lost_replays = 0
        self._options, self._roster = options, roster
        self._saver = Saver(options.data_dir)
        self._thread = ThreadPoolExecutor(1, "results")
        self._retrying: asyncio.Task[None] | None = None

    @property
    def problem(self) -> str:
        """What is not saved, and why."""
        return self._saver.problem

    async def open(self) -> None:
        if self._options.keeps_results:
            await self._run(self._saver.take_up_files)
            await self.load_roster(_ROSTER_SECONDS)

    async def ask(self, query: Callable[[Results], T], patience: float = 0) -> T:
        """Only once all is saved. `patience` is the seconds to wait for a lock."""

        def save_and_ask() -> T:
            self._saver.try_again()
            if self._saver.fault:
                raise self._saver.fault
            return query(self._saver.results)

        until, has_told = time.monotonic() + patience, False
        await self.save()
        while True:
            try:
                return await self._run(save_and_ask)
            except Locked as fault:
                if time.monotonic() >= until:
                    raise
                if not has_told:
                    log.warning("%s. Arena waits up to %d s.", fault, patience)
                has_told = True
                await asyncio.sleep(RETRY_SECONDS / 10)

    async def save(self, *updates: Update) -> None:
        """What cannot be saved now is kept, and tried again."""
        # First, as their old names are free again.
        if renamed := deepcopy(self._roster.take_renamed()):
            updates = Update(contestants=renamed), *updates
        if updates and self._options.keeps_results:
            await self._run(lambda: self._saver.save(*updates))

    async def finish(self) -> None:
        """Raises `Refusal` unless everything is saved in the end."""
        await self._run(self._saver.finish)

    async def load_roster(self, patience: float = 0) -> None:
        with suppress(Refusal):  # play goes on, and saving a result will say what is wrong
            self._roster.load(*await self.ask(Results.roster, patience))

    def keep(self, contestants: Iterable[Contestant]) -> list[Contestant]:
        """They stay on the roster from now on. Gives copies, for the database's thread."""
        return deepcopy(self._roster.keep(contestants))

    def record(self, live: LiveMatch) -> Recorder | None:
        is_wanted = (
            self._options.keeps_replays and live.request.purpose.stored and not live.request.level.endless
        )
        return Recorder(live.match, self.data_dir) if is_wanted else None

    async def store(self, live: LiveMatch, recorder: Recorder | None) -> Result:
        """A tournament's match is stored together with what it counts as there."""
        match, purpose, record = live.match, live.request.purpose, None
        if purpose.stored and match.result and not match.was_abandoned:
            record = record_of(match, purpose, recorder.path.name if recorder else "")
        written = asyncio.wrap_future(recorder.finish(keep=bool(record))) if recorder else None
        if record and self._options.keeps_results:
            ruling = purpose.ruling(match, set()) if isinstance(purpose, TournamentMatch) else None
            await self.save(Update(record=record, ruling=ruling, contestants=self.keep(match.contestants)))
        replay = recorder.path if recorder and written and await written else None
        self.lost_replays += bool(record and recorder and not replay)
        return Result(match, record, replay)

    async def close(self) -> None:
        await self.save()
        await self._run(self._saver.try_again)
        if self._retrying:
            self._retrying.cancel()
        await asyncio.wrap_future(self._thread.submit(self._saver.close))
        self._thread.shutdown()

    async def _run(self, work: Callable[[], T]) -> T:
        done = asyncio.wrap_future(self._thread.submit(work))
        done.add_done_callback(self._notice_fault)
        return await asyncio.shield(done)  # so that a write which was asked for is never taken back

    def _notice_fault(self, _: object) -> None:
        if self._saver.fault and not self._retrying:
            self._retrying = asyncio.create_task(self._retry())

    async def _retry(self) -> None:
        told, told_at = "", -inf
        while problem := self.problem:
            if problem != told and time.monotonic() > told_at + _REMINDER_SECONDS:
                told, told_at = problem, time.monotonic()
                log.error("%s", problem)
            await asyncio.sleep(RETRY_SECONDS)
            await self._run(self._saver.try_again)
        log.warning("Every result is saved now.", extra={"is_good_news": True})
        self._retrying = None
