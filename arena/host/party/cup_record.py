"""The open cup's plan and results, which are stored as a tournament's are."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from arena.engine.errors import Refusal
from arena.host.storage import Storage
from arena.host.waiting import Changes, Tasks
from arena.league.cup import Cup
from arena.league.plan import MAX_ENTRANTS, Entrant, Plan, Source
from arena.league.results import Progress, Update
from arena.league.roster import Roster

HOUSE_ENTRANT = 0  # plays whoever would be left without a rival


def new_plan(games: Sequence[str], people: Sequence[Entrant] = (), number: int = 0) -> Plan:
    house = Entrant("house:easy", dict.fromkeys(games, Source("house", "easy")))
    return Plan(
        name=f"Party {time.strftime('%Y-%m-%d %H:%M')} {secrets.token_hex(4)}",
        format="party",
        levels={},
        entrants=[house, *people],
        games=len(games),
        seed=secrets.token_hex(16),
        began=time.time(),
        earlier_cups=number,
    )


class CupRecord:
    def __init__(self, progress: Progress, roster: Roster, storage: Storage, tasks: Tasks, changes: Changes):
        self.plan, self.results = progress.plan, progress.results
        self._roster, self._storage, self._tasks, self._changes = roster, storage, tasks, changes
        self._is_unsaved = False
        self._saving: asyncio.Task[None] | None = None

    @property
    def cup(self) -> Cup:
        return Cup(self.plan, self.results)

    def change(self, **changes: Any) -> None:
        """Of the plan. It is saved in the background."""
        self.plan, self._is_unsaved = replace(self.plan, **changes), True
        if not self._saving or self._saving.done():
            self._saving = self._tasks.spawn(self._save(), finish=True)
        self._changes.notify()

    def change_round(self, **changes: Any) -> None:
        *earlier, latest = self.plan.rounds
        self.change(rounds=(*earlier, replace(latest, **changes)))

    async def saved(self) -> None:
        if self._saving:
            await asyncio.shield(self._saving)

    def find(self, contestant_id: str) -> int | None:
        contestant = self._roster.find(contestant_id)
        ids = contestant.ids if contestant else {contestant_id}
        return next((n for n, each in enumerate(self.plan.entrants) if each.source.value in ids), None)

    def enter(self, entrant: Entrant) -> int:
        """In its own place, or else in that of one who left without playing, or else at the end."""
        entrants, number = list(self.plan.entrants), self.find(entrant.source.value)
        if number is None:
            played = self.cup.played
            spare = (n for n, each in enumerate(entrants) if each.has_left and n not in played)
            number = next(spare, len(entrants))
        if number == MAX_ENTRANTS:
            raise Refusal(f"This cup has had {MAX_ENTRANTS} players. There is room in the next one.")
        entrants[number : number + 1] = [entrant]
        if entrants != self.plan.entrants:
            self.change(entrants=entrants)
        return number

    def mark_left(self, number: int) -> None:
        self.enter(replace(self.plan.entrants[number], has_left=True))

    async def _save(self) -> None:
        """However fast people come and go, only one write waits."""
        while self._is_unsaved:
            self._is_unsaved = False
            people = (each.source.value for each in self.plan.entrants if each.controller)
            contestants = self._storage.keep(filter(None, map(self._roster.find, people)))
            await self._storage.save(Update(tournament=(self.plan, []), contestants=contestants))
