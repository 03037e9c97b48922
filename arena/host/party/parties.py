"""The one party that is open, if any, and what its screens can ask of it."""

import asyncio
import time

from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.host.party.cup_record import CupRecord, new_plan
from arena.host.party.news import party_news
from arena.host.party.people import People
from arena.host.party.runner import CupRunner
from arena.host.party.turn import Turns
from arena.host.screens.screen import Handlers, Screen
from arena.host.screens.seats import typed_name
from arena.host.tournament.tournaments import Tournaments
from arena.host.waiting import Changes
from arena.league.results import Locked, Progress, Results
from arena.league.roster import Roster
from arena.league.tournament_lock import TournamentLock
from arena.link import Message
from arena.link import party as link

_EVENING_SECONDS = 12 * 3600
_LOCK_SECONDS = 3


class Parties:
    def __init__(self, turns: Turns, roster: Roster, tournaments: Tournaments, clock: Clock) -> None:
        self.news = link.Party()
        self.news_changes = Changes()
        self.show_changes = Changes()  # only those that bear on what is on show
        self._turns, self._roster, self._tournaments, self._clock = turns, roster, tournaments, clock
        self._runner: CupRunner | None = None
        self._lock: TournamentLock | None = None
        self._put_away: CupRecord | None = None
        self._obeying = asyncio.Lock()
        self._is_following = self._news_is_due = False
        turns.changes.listeners.append(self._news_may_differ)

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            link.OpenParty: lambda _, order: self._open(order.go_on),
            link.CloseParty: lambda *_: self.close(),
            link.StartCup: self._start_cup,
            link.PauseParty: lambda _, order: self._open_runner.pause(order.paused),
            link.StopCup: lambda *_: self._open_runner.stop(),
            link.NextCup: lambda *_: self._gather_again(),
            link.JoinParty: self._join,
            link.LeaveParty: self._leave,
            link.Vote: self._vote,
        }

        async def in_order(screen: Screen, message: Message) -> None:
            """Opening takes a moment, and the window that asked for it joins and starts at once."""
            async with self._obeying:
                if rest := handlers[type(message)](screen, message):
                    await rest

        return dict.fromkeys(handlers, in_order)

    def follow(self) -> None:
        """Call it when a player or a screen may have come or gone, before a new bot is given a match."""
        if self._runner and not self._is_following:
            self._is_following = True
            try:
                self._turns.people.find_screens()
                self._turns.bots.follow(self._runner.record)
            finally:
                self._is_following = False
            self._turns.changes.notify()

    def make_way(self) -> None:
        """For a tournament, or a merge."""
        if self._runner and self._runner.is_running:
            raise Refusal("A party's cup is being played. Stop it first.")
        self.close()

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner and self._lock:
            runner.stop()
            self._put_away = runner.record
            self._lock.close()
            self._turns.people.close()
            self._turns.bots.let_go()
            self._turns.changes.notify()

    @property
    def _open_runner(self) -> CupRunner:
        if self._runner is None:
            raise Refusal("No party is open.")
        return self._runner

    @property
    def _people(self) -> People:
        return self._open_runner.people

    async def _open(self, go_on: bool) -> None:
        if self._runner:
            return
        if self._put_away:
            await self._put_away.saved()
        progress = await self._this_evenings() or Progress(new_plan(list(self._turns.games)))
        if (board := self._tournaments.news.board) and not board.over:
            raise Refusal("A tournament is open. Put it away first: it can be resumed later.")
        self._lock = TournamentLock(self._turns.storage.data_dir, None)
        self._tournaments.close()
        self._turns.bots.launch_again(progress.plan, self._turns.storage.data_dir)
        runner = self._begin(progress)
        if runner.record.cup.is_over:
            if not go_on:
                self._begin_next_cup()
        elif go_on:
            runner.start(after_reconnecting=True)

    async def _this_evenings(self) -> Progress | None:
        try:
            progress = await self._turns.storage.ask(Results.latest_party, _LOCK_SECONDS)
        except Locked:
            raise
        except Refusal:
            return None  # a party can still be played, and saving it will say what is wrong
        return progress if progress and time.time() - progress.plan.began < _EVENING_SECONDS else None

    def _begin(self, progress: Progress) -> CupRunner:
        turns = self._turns
        record = CupRecord(progress, self._roster, turns.storage, turns.tasks, turns.changes)
        record.follow_merges()
        turns.people.open(record)
        runner = self._runner = CupRunner(record, turns, self._clock)
        self.follow()
        return runner

    def _begin_next_cup(self) -> CupRunner:
        earlier = self._open_runner
        earlier.stop()
        runner = self._begin(Progress(new_plan(list(self._turns.games), earlier.record.plan)))
        runner.record.change()  # to save it
        return runner

    def _start_cup(self, _: Screen, order: link.StartCup) -> None:
        runner = self._open_runner
        if runner.is_running and runner.stage != "gathering" and not order.afresh:
            return  # Enter was pressed twice
        if not self._turns.people.here:
            raise Refusal("Nobody has joined yet.")
        if runner.record.cup.is_over or (order.afresh and runner.record.plan.rounds):
            runner = self._begin_next_cup()
        runner.record.change(games=runner.record.cup.length_for(order.rounds), voting=order.voting)
        runner.start()

    def _gather_again(self) -> None:
        if self._open_runner.stage == "champion":
            self._begin_next_cup()

    def _join(self, screen: Screen, message: link.JoinParty) -> None:
        self._people.join(screen, message.slot, typed_name(message.name, message.slot), message.share)
        self._turns.changes.notify()

    def _vote(self, screen: Screen, vote: link.Vote) -> None:
        self._open_runner.vote(self._people.at(screen, vote.slot), vote.game)

    def _leave(self, screen: Screen, message: link.LeaveParty) -> None:
        people = self._people
        if message.entrant in people.controllers:
            if screen.role != "organiser" and people.screen_of(message.entrant) is not screen:
                raise Refusal("Only the host can remove someone else.")
            people.leave(message.entrant)
        elif screen.role == "organiser":
            self._turns.bots.remove(self._open_runner.record, message.entrant)

    def _news_may_differ(self) -> None:
        if not self._news_is_due:
            self._news_is_due = True
            self._clock.soon(self._tell_news)

    def _tell_news(self) -> None:
        self._news_is_due = False
        news = party_news(self._runner, self._turns, self._roster) if self._runner else link.Party()
        if news != self.news:
            earlier, self.news = self.news, news
            if (earlier.stage, earlier.matches) != (news.stage, news.matches):
                self.show_changes.notify()
            self.news_changes.notify()
