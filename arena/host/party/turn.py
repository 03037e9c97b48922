"""One turn of a party's round: the matches that run side by side."""

import asyncio
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from arena.engine.match import Player
from arena.engine.players import HouseBot
from arena.engine.request import MatchRequest, with_stand_ins
from arena.host.game_host import Games
from arena.host.live_match import LiveMatch
from arena.host.matches import Matches
from arena.host.party.bots import Bots
from arena.host.party.choices import choice
from arena.host.party.cup_record import HOUSE_ENTRANT, CupRecord
from arena.host.party.people import People
from arena.host.storage import Storage
from arena.host.waiting import Changes, Tasks
from arena.league.board import BoardMatch
from arena.league.formats import seed_of
from arena.league.plan import Controller, looks_of
from arena.league.results import Update
from arena.league.tournament_match import PartyMatch
from arena.league.turns import deal_turn
from arena.link.party import MAX_SIDE_BY_SIDE
from arena.link.showing import Guest

_WARM_UP_SECONDS = 15


@dataclass
class Turns:
    games: Games
    matches: Matches
    people: People
    bots: Bots
    storage: Storage
    tasks: Tasks
    changes: Changes
    live: list[LiveMatch] = field(default_factory=list)  # of the latest turn
    _scoring: list[asyncio.Task[None]] = field(default_factory=list)

    def waiting(self, record: CupRecord) -> dict[int, Controller]:
        """The people who are still to play the latest round. Whoever comes after it began plays the next."""
        round_, here = record.plan.rounds[-1], self.people.here
        dealt = round_.dealt
        return {n: here[n] for n in (round_.people if dealt else here) if n in here and n not in dealt}

    def up_next(self, record: CupRecord) -> list[int]:
        """The people of the turn after this one, as far as that is known."""
        if not (record.plan.rounds and record.plan.rounds[-1].groups) or record.plan.rounds[-1].over:
            return []
        waiting = self.waiting(record)
        groups = self._deal(record, waiting, self._entered_bots(record))
        return [entrant for group in groups for entrant in group if entrant in waiting]

    async def forget_unplayed(self, record: CupRecord) -> None:
        """Those whose match was stopped, or lost in a crash, are dealt another."""
        if self._scoring:
            await asyncio.wait(self._scoring)
        if record.plan.rounds:
            matches = record.cup.matches(len(record.plan.rounds) - 1)
            record.change_round(groups=tuple(match.seats for match in matches if match.ranks))

    async def start(self, record: CupRecord) -> bool:
        """Whether anyone was there to play."""
        host = self.games[record.plan.rounds[-1].game]
        if self.waiting(record):
            await self.bots.launched(host)
        if not record.plan.rounds[-1].groups:  # bots may have come or gone since it was chosen
            record.change_round(level=choice(self.games, record.plan, host.game.name).level)
        round_, waiting = record.plan.rounds[-1], self.waiting(record)
        if not round_.groups:
            lots = Random(f"{record.plan.seed}/{len(record.plan.rounds)}")
            order = lots.sample(list(waiting), len(waiting))
            waiting = {entrant: waiting[entrant] for entrant in order}
            round_ = replace(round_, people=tuple(order))
        ready = self.bots.free(record, host)
        bots = [entrant for entrant in self._entered_bots(record) if entrant in ready]
        groups = [
            tuple(each if len(each) > 1 else [*each, HOUSE_ENTRANT])
            for each in self._deal(record, waiting, bots)
        ]
        if not groups:
            return False
        record.change_round(people=round_.people, groups=(*round_.groups, *groups))
        self.live, self._scoring = [], []
        for match in record.cup.matches(len(record.plan.rounds) - 1)[-len(groups) :]:
            self._play(record, match, dict(ready))
        self.matches.feature(self.live[0])
        return True

    async def finish(self) -> None:
        await asyncio.wait(self._scoring)

    def stop(self) -> None:
        """A match that has ended by now still counts."""
        for live in self.live:
            live.stop()

    def _entered_bots(self, record: CupRecord) -> list[int]:
        """Those still to play the latest round, if they can play its level. The least played come first."""
        round_, rounds_dealt = record.plan.rounds[-1], record.cup.dealt
        if round_.level != self.games[round_.game].game.mixed_level:
            return []
        return sorted(set(record.plan.bots(round_.game)) - round_.dealt, key=lambda n: (rounds_dealt[n], n))

    def _deal(self, record: CupRecord, people: dict[int, Controller], bots: list[int]) -> list[list[int]]:
        round_ = record.plan.rounds[-1]
        seats = self.games[round_.game].levels.level(round_.level).seats[-1]
        return deal_turn(people, bots, seats, MAX_SIDE_BY_SIDE)

    def _play(self, record: CupRecord, match: BoardMatch, bots: dict[int, Player]) -> None:
        plan, host, players = record.plan, self.games[match.game], []
        for entrant in match.seats:
            if screen := self.people.screen_of(entrant):
                player: Player = self.people.seat(entrant, screen, host)
            else:
                player = bots.get(entrant) or HouseBot("easy")
                host.lobby.remove(player)
            player.look = looks_of(plan)[entrant]
            players.append(player)
        level = host.levels.level(plan.rounds[-1].level)
        purpose = PartyMatch(tournament=plan.name, match=match, seated=match.seats)
        seated, seed = with_stand_ins(players, level), seed_of(plan, match)
        request = MatchRequest(
            host.game,
            level,
            host.settings,
            seed,
            seated,
            self.matches.pace,
            purpose,
            warm_up=_WARM_UP_SECONDS,
        )
        self.live.append(self.matches.play(request))
        self._scoring.append(self.tasks.spawn(self._score(record, self.live[-1], purpose), finish=True))

    async def _score(self, record: CupRecord, live: LiveMatch, purpose: PartyMatch) -> None:
        result = await live
        for player in live.match.players:
            if isinstance(player, Guest):
                self.people.stand(player)
        if live.match.result:
            ruling = purpose.ruling(live.match, set())
            if not result.record:  # with which it would have been saved
                await self.storage.save(Update(ruling=ruling))
            assert ruling.ranks
            record.results[ruling.key] = ruling.ranks
        self.changes.notify()
