"""The open cup's plan and results, which are stored as a tournament's are."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.host.storage import Storage
from arena.host.waiting import Changes, Tasks
from arena.league.cup import Cup
from arena.league.plan import MAX_ENTRANTS, Entrant, Plan, Source
from arena.league.results import Progress, Update
from arena.league.roster import Roster

HOUSE_ENTRANT = 0  # plays whoever would be left without a rival


def new_plan(games: Sequence[str], earlier: Plan | None = None) -> Plan:
    """With the people and the rules of an `earlier` cup."""
    house = Entrant("house:easy", dict.fromkeys(games, Source("house", "easy")))
    plan = Plan(
        name=f"Party {time.strftime('%Y-%m-%d %H:%M')} {secrets.token_hex(4)}",
        format="party",
        levels={},
        entrants=[house],
        games=len(games),
        seed=secrets.token_hex(16),
        began=time.time(),
    )
    if earlier is None:
        return plan
    people = [each for each in earlier.entrants if each.controller and not each.has_left]
    played = Counter(earlier.earlier_rounds) + Counter(each.game for each in earlier.rounds if each.over)
    return replace(
        plan,
        entrants=[house, *people],
        games=earlier.games,
        voting=earlier.voting,
        earlier_rounds=dict(played),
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
        entrants = enumerate(self.plan.entrants)
        return next((n for n, each in entrants if each.source.value in ids and not each.merged_into), None)

    def enter(self, entrant: Entrant) -> int:
        """In its own place, or else in that of one who left without playing, or else at the end."""
        entrants, number = self.plan.entrants, self.find(entrant.source.value)
        if number is None:
            taken = {*self.cup.dealt, *(each.merged_into for each in entrants)}
            spare = (
                n for n, each in enumerate(entrants) if each.has_left and not (n in taken or each.merged_into)
            )
            number = next(spare, len(entrants))
        if number == MAX_ENTRANTS:
            raise Refusal(f"This cup has had {MAX_ENTRANTS} players. There is room in the next one.")
        self._put(number, entrant)
        return number

    def mark_left(self, number: int) -> None:
        self._put(number, replace(self.plan.entrants[number], has_left=True))

    def follow_merges(self) -> None:
        """Of entrants that are now one contestant, the latest that has not left gets the points of all."""
        alike: dict[Contestant, list[int]] = {}
        for number, entrant in enumerate(self.plan.entrants):
            if contestant := self._roster.find(entrant.source.value):
                alike.setdefault(contestant, []).append(number)
        for numbers in alike.values():
            entrants = self.plan.entrants
            heir = max(numbers, key=lambda n: (not entrants[n].merged_into, not entrants[n].has_left, n))
            for number in set(numbers) - {heir}:
                self._put(number, replace(entrants[number], has_left=True, merged_into=heir))

    def _put(self, number: int, entrant: Entrant) -> None:
        entrants = self.plan.entrants
        if entrants[number : number + 1] != [entrant]:
            self.change(entrants=[*entrants[:number], entrant, *entrants[number + 1 :]])

    async def _save(self) -> None:
        """However fast people come and go, only one write waits."""
        while self._is_unsaved:
            self._is_unsaved = False
            await self._storage.save(Update(tournament=(self.plan, [])))
