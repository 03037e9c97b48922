"""The one tournament that is open, if any, and those that are saved."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from arena.engine.errors import Refusal
from arena.host.game_host import Games
from arena.host.storage import Storage
from arena.host.tournament.runner import TournamentRunner
from arena.host.tournament.terms import Terms, read_terms
from arena.host.waiting import Changes
from arena.league.plan import Entrant, Plan, Source
from arena.league.results import Progress, Results
from arena.league.roster import Roster
from arena.link.league import Tournament
from arena.store.bots import find_bot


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
            Entrant(entrant.name, {game: Source(source.kind) for game, source in entrant.sources.items()})
            for entrant in plan.entrants
        ]
        public = replace(
            plan, seed="secret", entrants=entrants, settings=(), levels=dict.fromkeys(plan.levels, "")
        )
        return replace(self._runner.news, plan=public)

    async def saved(self) -> list[str]:
        with suppress(Refusal):  # a tournament can still be played, and saving it will say what is wrong
            return await self._storage.ask(Results.tournaments)
        return []

    async def begin(self, plan: Plan) -> None:
        """A folder must be there now. If it goes later, its bot only forfeits."""
        read_terms(self._games, plan)
        for entrant, game in product(plan.entrants, plan.levels):
            source = entrant.sources[game]
            if source.kind == "folder":
                find_bot(source.value, game, self._storage.data_dir)
            elif source.kind == "person" and (person := self._roster.named(entrant.name, "person")):
                entrant.sources[game] = Source("person", person.id)
        if plan.name in await self.saved():
            raise Refusal(
                f"There is already a tournament called {plan.name}. Resume it, or choose another name."
            )
        await self._storage.write(lambda results: results.save_tournament(plan, []))
        await self._open(Progress(plan))

    async def resume(self, name: str, paused: bool = False) -> None:
        progress = await self._storage.ask(lambda results: results.progress(name))
        if progress is None:
            raise Refusal(f"There is no tournament called {name:.60}.")
        await self._open(progress, paused)

    def close(self) -> None:
        if self._runner:
            self._runner.close()
        self._runner = None
        self.changes.notify()

    async def _open(self, progress: Progress, paused: bool = False) -> None:
        terms = read_terms(self._games, progress.plan)
        # On the roster even while away, so that one which comes back from another address can be merged.
        sources = ((each.name, source) for each in progress.plan.entrants for source in each.sources.values())
        bots = [
            self._roster.entered(source.value, name) for name, source in sources if source.kind == "connected"
        ]
        kept = self._storage.keep(bots)
        self.close()
        self._runner = self._new_runner(progress, terms, self.changes)
        self._runner.pause(paused)
        if kept:
            await self._storage.write(lambda results: results.commit(None, None, kept))
