"""Keeps what tables produce, with the disk's work on other threads."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from arena.engine.errors import Refusal
from arena.host.table import Table
from arena.league.recorder import Recorder, record_of
from arena.league.results import Results

log = logging.getLogger(__name__)

T = TypeVar("T")

_SHORTEST_SECONDS = 1.0


class Archive:
    def __init__(self, data_dir: Path, *, keeps_results: bool, keeps_replays: bool) -> None:
        self._data_dir = data_dir
        self._keeps_results = keeps_results
        self._keeps_replays = keeps_replays
        self._results = Results(data_dir)
        self._thread = ThreadPoolExecutor(1, "results")
        self._recorders: dict[Table, Recorder] = {}

    async def ask(self, query: Callable[[Results], T]) -> T:
        # Shielded, so that a write which was asked for is never taken back.
        return await asyncio.shield(
            asyncio.get_running_loop().run_in_executor(self._thread, query, self._results)
        )

    async def write(self, change: Callable[[Results], None]) -> None:
        try:
            await self.ask(change)
        except Refusal as refusal:
            log.error("A result is not saved, and play goes on. %s.", refusal)

    def begin(self, table: Table) -> None:
        match = table.match
        if self._keeps_replays and match.players and not match.setup.level.endless:
            self._recorders[table] = Recorder(match, self._data_dir)

    async def conclude(self, table: Table) -> None:
        match, recorder = table.match, self._recorders.pop(table, None)
        # Else a bot that joins and leaves in a loop would fill the disk and the leaderboard.
        was_played = table.from_lobby or match.ticks * match.setup.settings.tick_seconds >= _SHORTEST_SECONDS
        written = asyncio.wrap_future(recorder.finish(keep=was_played)) if recorder else None
        if self._keeps_results and match.result and was_played:
            record = record_of(match, recorder.path.name if recorder else "")
            ruling = table.ruling() if table.ruling else None
            await self.write(lambda results: results.commit(record, ruling))
        if recorder and written and await written:
            table.replay = recorder.path

    async def close(self) -> None:
        await self.ask(Results.close)
        self._thread.shutdown()
