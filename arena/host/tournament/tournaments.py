"""The one tournament that is open, if any, and those that are saved."""

import asyncio
from collections.abc import AsyncIterator, Callable, Container
from contextlib import asynccontextmanager
from itertools import product

from msgspec.structs import replace

from arena.engine.errors import Refusal
from arena.engine.looks import screen_name
from arena.host.game_host import Games
from arena.host.storage import Storage
from arena.host.tournament.runner import TournamentRunner
from arena.host.tournament.terms import Terms, read_terms
from arena.host.waiting import Changes
from arena.league.plan import Entrant, Plan, Source
from arena.league.results import Locked, Progress, Results, Update
from arena.league.roster import Roster
from arena.league.tournament_lock import TournamentLock
from arena.link.league import Tournament
from arena.store.bots import find_bot

LOCK_SECONDS = 20  # for which a tournament waits to open while the database is locked


class Tournaments:
    def __init__(
        self,
        games: Games,
        roster: Roster,
        storage: Storage,
        new_runner: Callable[[Progress, dict[str, Terms], Changes], TournamentRunner],
    ) -> None:
        self.changes = Changes()
        self._games, self._roster, self._storage, self._new_runner = games, roster, storage, new_runner
        self._runner: TournamentRunner | None = None
        self._lock: TournamentLock | None = None
        self._opening = asyncio.Lock()

    @property
    def runner(self) -> TournamentRunner:
        if self._runner is None:
            raise Refusal("No tournament is open.")
        return self._runner

    @property
    def news(self) -> Tournament:
        """Without the seed, or the paths of the organiser's folders and levels."""
        if self._runner is None:
            return Tournament()
        plan = self._runner.plan
        entrants = [
            Entrant(
                screen_name(each.name), {game: Source(source.kind) for game, source in each.sources.items()}
            )
            for each in plan.entrants
        ]
        public = replace(
            plan, seed="secret", entrants=entrants, settings=(), levels=dict.fromkeys(plan.levels, "")
        )
        return replace(self._runner.news, plan=public)

    async def saved(self, patience: float = 0) -> list[str]:
        """With `patience`, a lock is waited for, and is a `Refusal` if it lasts."""
        try:
            return await self._storage.ask(Results.tournaments, patience)
        except Refusal as refusal:
            if patience and isinstance(refusal, Locked):
                raise
            return []  # a tournament can still be played, and saving it will say what is wrong

    async def begin(self, plan: Plan) -> None:
        """A folder must be there now. If it goes later, its bot only forfeits."""
        progress = Progress(plan)
        terms = read_terms(self._games, progress)
        for entrant, game in product(plan.entrants, plan.levels):
            source = entrant.sources[game]
            if source.kind == "folder":
                find_bot(source.value, game, self._storage.data_dir)
            elif source.kind == "person" and (person := self._roster.named(entrant.name, "person")):
                entrant.sources[game] = Source("person", person.id)
        async with self._locking(plan.name):
            if plan.name == self._open_name or plan.name in await self.saved(LOCK_SECONDS):
                raise Refusal(
                    f"There is already a tournament called {plan.name}. Resume it, or choose another name."
                )
            await self._open(
                progress, terms, Update(tournament=(plan, []), copies=_copies(progress, ())), False
            )

    async def resume(self, name: str, paused: bool = False) -> None:
        async with self._locking(name):
            try:
                progress = await self._storage.ask(lambda results: results.progress(name), LOCK_SECONDS)
            except Locked as fault:
                raise Locked(f"{fault}, and then resume the tournament {name:.60}.") from None
            if progress is None:
                raise Refusal(f"There is no tournament called {name:.60}.")
            stored = set(progress.copies)  # one from 0.1.0 has none
            terms = read_terms(self._games, progress)
            await self._open(progress, terms, Update(copies=_copies(progress, stored)), paused)

    def close(self) -> None:
        if self._runner:
            self._runner.close()
        if self._lock:
            self._lock.close()
        self._runner = self._lock = None
        self.changes.notify()

    @property
    def _open_name(self) -> str | None:
        return self._runner.plan.name if self._runner else None

    @asynccontextmanager
    async def _locking(self, name: str) -> AsyncIterator[None]:
        """Afterwards, the lock that is held is that of whichever tournament is open."""
        async with self._opening:
            new = None if name == self._open_name else TournamentLock(self._storage.data_dir, name)
            try:
                yield
                if new:
                    self._lock, new = new, self._lock
            finally:
                if new:
                    new.close()

    async def _open(self, progress: Progress, terms: dict[str, Terms], update: Update, paused: bool) -> None:
        plan = progress.plan
        # On the roster even while away, so that one which comes back from another address can be merged.
        sources = ((each.name, source) for each in plan.entrants for source in each.sources.values())
        bots = [
            self._roster.entered(source.value, name) for name, source in sources if source.kind == "connected"
        ]
        if self._runner:
            self._runner.close()
        update.contestants = self._storage.keep(bots)
        if update.copies or update.contestants:
            await self._storage.save(update)
        self._runner = self._new_runner(progress, terms, self.changes)
        self._runner.pause(paused)


def _copies(progress: Progress, stored: Container[str]) -> list[tuple[str, str, str]]:
    return [(progress.plan.name, key, copy) for key, copy in progress.copies.items() if key not in stored]
