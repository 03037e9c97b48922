"""Keeps what matches produce, with the disk's work on other threads."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import TypeVar

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.host.live_match import LiveMatch, Result
from arena.host.options import HostOptions
from arena.league.recorder import Recorder, record_of
from arena.league.results import Results
from arena.league.roster import Roster
from arena.league.tournament_match import TournamentMatch

log = logging.getLogger(__name__)

T = TypeVar("T")


class Storage:
    def __init__(self, options: HostOptions, roster: Roster) -> None:
        self.data_dir: Path = options.data_dir
        self._options, self._roster = options, roster
        self._results = Results(options.data_dir)
        self._thread = ThreadPoolExecutor(1, "results")

    async def ask(self, query: Callable[[Results], T]) -> T:
        # First, as their old names are free again.
        if (renamed := deepcopy(self._roster.take_renamed())) and self._options.keeps_results:
            self._thread.submit(self._results.commit, None, None, renamed)
        # Shielded, so that a write which was asked for is never taken back.
        loop = asyncio.get_running_loop()
        return await asyncio.shield(loop.run_in_executor(self._thread, query, self._results))

    async def write(self, change: Callable[[Results], None]) -> None:
        try:
            await self.ask(change)
        except Refusal as refusal:
            log.error("A result is not saved, and play goes on. %s.", refusal)

    async def load_roster(self) -> None:
        if self._options.keeps_results:
            with suppress(Refusal):  # play goes on, and saving a result will say what is wrong
                self._roster.load(*await self.ask(Results.roster))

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
            contestants = self.keep(match.contestants)
            ruling = purpose.ruling(match, set()) if isinstance(purpose, TournamentMatch) else None
            await self.write(lambda results: results.commit(record, ruling, contestants))
        return Result(match, record, recorder.path if recorder and written and await written else None)

    async def close(self) -> None:
        await self.ask(Results.close)
        self._thread.shutdown()
