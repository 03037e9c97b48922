"""Every table that can be watched, and the one on the big screen."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

from arena.engine.errors import Refusal
from arena.host.clock import Alarm
from arena.host.memory import release_memory
from arena.host.table import Table

_LISTED_AFTER_END_SECONDS = 60
_MAX_ENDED = 12
_LULL_SECONDS = 1


class Floor:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.tables: dict[int, Table] = {}
        self.featured: int | None = None
        self._ended: deque[int] = deque()
        self._changed = changed
        self._lull = Alarm()

    def table(self, number: int) -> Table:
        if number not in self.tables:
            raise Refusal(f"match {number} is over")
        return self.tables[number]

    def add(self, table: Table) -> None:
        self.tables[table.id] = table
        self._changed()

    def feature(self, table: Table, *, only_if_free: bool = False) -> None:
        showing = self.tables.get(self.featured or 0)
        if not only_if_free or showing is None or showing.over:
            self.featured = table.id
            self._changed()

    def retire(self, table: Table) -> None:
        self._ended.append(table.id)
        self._changed()
        asyncio.get_running_loop().call_later(_LISTED_AFTER_END_SECONDS, self._forget, table.id)
        unwatched = [number for number in self._ended if not self.tables[number].channel.watchers]
        for number in unwatched[:-_MAX_ENDED]:
            self._forget(number)
        self._lull.set(perf_counter() + _LULL_SECONDS, self._tidy)

    def _tidy(self) -> None:
        if all(table.over for table in self.tables.values()):
            release_memory()

    def _forget(self, number: int) -> None:
        if number not in self.tables:
            return
        if self.tables[number].channel.watchers:
            asyncio.get_running_loop().call_later(_LISTED_AFTER_END_SECONDS, self._forget, number)
            return
        del self.tables[number]
        self._ended.remove(number)
        if self.featured == number:
            self.featured = None
        self._changed()
