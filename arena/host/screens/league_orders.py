"""The organiser's orders about tournaments, contestants and results."""

import asyncio
import re
import time
from contextlib import closing
from dataclasses import dataclass

from msgspec.structs import replace

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.engine.remote import Remote
from arena.engine.text import printable
from arena.host.folders import BotFolders
from arena.host.game_host import Games
from arena.host.net.contact import launch_of
from arena.host.party.parties import Parties
from arena.host.screens.screen import Handlers, Screen
from arena.host.storage import Storage
from arena.host.tournament.tournaments import Tournaments
from arena.league.export import export
from arena.league.plan import Source
from arena.league.results import Results
from arena.league.roster import Roster
from arena.link import Notice, league
from arena.link.roster import AskRoster, ContestantInfo, Listing, Merge, Rename

_ROWS = 200


@dataclass
class LeagueOrders:
    games: Games
    roster: Roster
    tournaments: Tournaments
    parties: Parties
    storage: Storage
    folders: BotFolders
    settings: tuple[str, ...]  # the host's, which a tournament keeps

    def handlers(self) -> Handlers:
        tournaments = self.tournaments
        return {
            league.AskEntrants: self._ask_entrants,
            league.BeginTournament: self._begin,
            league.ResumeTournament: self._resume,
            league.PauseTournament: lambda _, order: tournaments.runner.pause(order.paused),
            league.CloseTournament: lambda *_: tournaments.close(),
            league.CorrectGame: lambda _, order: tournaments.runner.correct(order.key, order.ranks),
            league.Disqualify: lambda _, order: tournaments.runner.disqualify(
                order.entrant, order.disqualified
            ),
            league.AskLeaderboard: self._ask_leaderboard,
            league.Export: self._export,
            AskRoster: lambda screen, _: self._list_roster(screen),
            Rename: self._rename,
            Merge: self._merge,
        }

    async def _begin(self, _: Screen, order: league.BeginTournament) -> None:
        self.parties.make_way()
        await self.tournaments.begin(replace(order.plan, settings=(*self.settings, *order.plan.settings)))

    async def _resume(self, _: Screen, order: league.ResumeTournament) -> None:
        self.parties.make_way()
        await self.tournaments.resume(order.name, order.paused)

    async def _ask_entrants(self, screen: Screen, _: league.AskEntrants) -> None:
        await self.folders.refresh()
        candidates = []
        for game, host in self.games.items():
            for bot in (each for each in host.players if isinstance(each, Remote) and not launch_of(each)):
                source = Source("connected", bot.contestant.id)
                candidates.append(league.Candidate(bot.contestant.name, game, source, bot.contact.address))
            for folder in (each for each in self.folders.by_game[game] if not each.problem):
                candidates.append(league.Candidate(folder.name, game, Source("folder", folder.folder)))
        screen.tell(league.Entrants(candidates, await self.tournaments.saved()))

    async def _ask_leaderboard(self, screen: Screen, order: league.AskLeaderboard) -> None:
        def query(results: Results) -> league.Leaderboard:
            history = results.history(order.game, order.contestant, _ROWS)
            return league.Leaderboard(
                order.game, results.leaderboard(order.game, _ROWS), order.contestant, history
            )

        screen.tell(await self.storage.ask(query))

    async def _export(self, screen: Screen, order: league.Export) -> None:
        path = (
            self.storage.data_dir / "exports" / f"results-{time.strftime('%Y-%m-%d-%H%M%S')}.{order.format}"
        )

        def write() -> None:
            # Its own, so that a long export holds up no match's result.
            with closing(Results(self.storage.data_dir)) as results:
                export(results.records(), path)

        await asyncio.to_thread(write)
        screen.tell(Notice(f"The results are in {path}", problem=False))

    async def _list_roster(self, screen: Screen) -> None:
        await self.storage.load_roster()
        played = await self.storage.ask(Results.matches_played)
        here = self._here()
        rows = [
            ContestantInfo(
                each.id, each.name, each.kind, each.origin, each.id in here, played.get(each.id, 0)
            )
            for each in self.roster.contestants
        ]
        screen.tell(Listing(sorted(rows, key=lambda row: (not row.here, _in_order(row.name)))))

    async def _rename(self, screen: Screen, order: Rename) -> None:
        contestant, name = self._changeable(order.contestant), printable(order.name)
        self.roster.check_name(contestant, name)
        (copy,) = self.storage.keep([contestant])
        await self.storage.ask(lambda results: results.rename(copy, name))
        await self._show_change(screen)

    async def _merge(self, screen: Screen, order: Merge) -> None:
        pair = self._changeable(order.contestant), self._changeable(order.into)
        if pair[0] is pair[1] or pair[0].kind != pair[1].kind:
            raise Refusal("Choose two people, or two bots.")
        if {each.id for each in pair} <= self._here():
            raise Refusal(f"{pair[0].name} and {pair[1].name} are both here, so they cannot be the same.")
        self.parties.make_way()  # it takes up merges as it opens
        copies = self.storage.keep(pair)
        await self.storage.ask(lambda results: results.merge(*copies))
        screen.tell(Notice(f"{copies[0].name} is now part of {copies[1].name}.", problem=False))
        await self._show_change(screen)

    async def _show_change(self, screen: Screen) -> None:
        await self._list_roster(screen)
        for host in self.games.values():
            for match in host.matches:
                match.name_seats()
            host.place_all()  # one may have become a tournament's entrant
            host.changes.notify()

    def _here(self) -> set[str]:
        return {player.contestant.id for host in self.games.values() for player in host.players}

    def _changeable(self, contestant_id: str) -> Contestant:
        contestant = self.roster.find(contestant_id)
        if contestant is None or contestant.kind == "house":
            raise Refusal(
                "A house bot keeps its name and its results." if contestant else "That contestant has gone."
            )
        return contestant


def _in_order(name: str) -> str:
    """So that ace-2 comes before ace-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(4), name.casefold())
