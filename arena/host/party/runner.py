"""Plays a party's cup from round to round, by itself."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from math import ceil
from random import Random

from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.host.party.choices import choice, next_games
from arena.host.party.cup_record import CupRecord
from arena.host.party.turn import Turns
from arena.league.plan import PartyRound
from arena.link.party import Stage

log = logging.getLogger(__name__)

PODIUM_SECONDS = 4
SCOREBOARD_SECONDS = 3  # even if all have voted
VOTE_SECONDS = 12
DRAW_SECONDS = 6  # where there is nothing to choose
RECONNECT_SECONDS = 10


class CupRunner:
    def __init__(self, record: CupRecord, turns: Turns, clock: Clock) -> None:
        self.record, self.people, self.paused = record, turns.people, False
        self.stage: Stage = "champion" if record.cup.is_over else "gathering"
        self.offered: list[str] = []  # the games of a vote
        self.votes: dict[int, str] = {}  # by entrant
        self.seconds_left: int | None = None
        self._turns, self._clock, self._changes = turns, clock, turns.changes
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self, *, after_reconnecting: bool = False) -> None:
        self.stop()
        self._task = self._turns.tasks.spawn(self._run(RECONNECT_SECONDS if after_reconnecting else 0))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._turns.stop()
            self._rest()

    def pause(self, paused: bool) -> None:
        self.paused = paused and self.is_running
        for live in self._turns.live:
            live.pause(paused)
        self._changes.notify()

    def vote(self, entrants: list[int], game: str) -> None:
        """One that comes too late is dropped without a word."""
        if game in self.offered:
            self.votes |= dict.fromkeys(entrants, game)
            self._changes.notify()

    def _rest(self) -> None:
        self._task, self.paused = None, False
        self._show("champion" if self.record.cup.is_over else "gathering")

    def _show(self, stage: Stage) -> None:
        self.stage, self.offered, self.votes, self.seconds_left = stage, [], {}, None
        self._changes.notify()

    async def _run(self, delay: float) -> None:
        record = self.record
        try:
            await self._wait(delay, counts_down=True)
            await self._turns.forget_unplayed(record)
            while not record.cup.is_over:
                if not record.plan.rounds or record.plan.rounds[-1].over:
                    await self._choose_round()
                if not await self._play_round():
                    break
        except Exception as error:
            is_known = isinstance(error, Refusal)
            cause = error if is_known else "There is a fault in Arena"
            log.error("The cup cannot go on. %s.", cause, exc_info=None if is_known else error)
            self._turns.stop()
        self._rest()

    async def _choose_round(self) -> None:
        record, games, people = self.record, self._turns.games, self.people
        offered = next_games(games, record.plan)
        if record.plan.rounds:
            self._show("voting")
            self.offered = offered
            await self._wait(
                VOTE_SECONDS if len(offered) > 1 else DRAW_SECONDS,
                lambda waited: waited >= SCOREBOARD_SECONDS and people.here.keys() <= self.votes.keys(),
                counts_down=True,
            )
        votes, lots = Counter(self.votes.values()), Random(f"{record.plan.seed}/{len(record.plan.rounds)}")
        chosen = choice(games, record.plan, max(offered, key=lambda game: (votes[game], lots.random())))
        record.change(rounds=(*record.plan.rounds, PartyRound(chosen.game, chosen.level)))

    async def _play_round(self) -> bool:
        """False if the organiser stopped one of its matches, or everyone has left."""
        record, turns, people = self.record, self._turns, self.people
        while True:
            # If all are away, it is the network that has gone.
            await self._changes.until(lambda: people.here or not people.controllers)
            if not await turns.start(record):
                break
            self._show("playing")
            self.pause(self.paused)
            await turns.finish()
            stopped = [live for live in turns.live if not live.match.result]
            if not all(live.restarting for live in stopped):
                return False
            if stopped:
                await turns.forget_unplayed(record)
            else:
                self._show("podium")
                await self._wait(PODIUM_SECONDS)
        if record.plan.rounds[-1].groups:
            record.change_round(over=True)
            await record.saved()
        return record.plan.rounds[-1].over

    async def _wait(
        self, seconds: float, is_done: Callable[[float], bool] = lambda _: False, *, counts_down: bool = False
    ) -> None:
        """The clock stands still during a pause. `is_done` is given the seconds waited."""
        waited, speed = 0.0, max(1.0, self._turns.matches.pace.speed)
        while self.paused or not (waited >= seconds or is_done(waited)):
            if counts_down and self.seconds_left != ceil(seconds - waited):
                self.seconds_left = ceil(seconds - waited)
                self._changes.notify()
            began, was_paused = self._clock.now(), self.paused
            timer = self._clock.later((1 - waited % 1) / speed, self._changes.notify)
            try:
                await self._changes.wait()
            finally:
                timer.cancel()
            waited += 0 if was_paused else (self._clock.now() - began) * speed
