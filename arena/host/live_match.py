"""A match on the clock."""

import asyncio
import logging
from collections.abc import Callable, Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arena.engine.clock import Alarm, Clock
from arena.engine.match import AnyMatch, Match
from arena.engine.players import Person
from arena.engine.reception import Reception
from arena.engine.request import MatchRequest, Pace
from arena.engine.setup import Setup
from arena.host.answers import Answers
from arena.host.channel import Channel
from arena.host.warm_up import WarmUp
from arena.league.records import Record
from arena.link import Phase

log = logging.getLogger(__name__)

_PEOPLES_COUNTDOWN = 3
_LAST_LOOK_SECONDS = 0.75  # from when only house bots are left, until the match hurries
_MAX_CATCH_UP_SECONDS = 0.25
_MIN_UNSEEN_GAP = 0.8  # of a tick: with nobody watching, a late host takes no thinking time from the bots
_KEPT_NOTICE_SECONDS = 0.1  # a countdown's step this short is for bots to act in, and is never skipped
# A turn of the event loop costs more than a tick of house bots. Without sockets, nothing else waits for one.
_BATCH_SECONDS, _SOCKETLESS_BATCH_SECONDS = 0.0005, 0.05


@dataclass(frozen=True)
class Result:
    match: AnyMatch  # it has no result if it was stopped
    record: Record | None  # None if it is not to be stored
    replay: Path | None


class LiveMatch:
    """It starts on the clock's next turn. Awaited, it gives its `Result` once that is stored."""

    concluding: asyncio.Task[Result]

    def __init__(
        self,
        match_id: int,
        request: MatchRequest,
        clock: Clock,
        reception: Reception[Any] | None,
        channel: Channel,
        changed: Callable[["LiveMatch"], None],
    ) -> None:
        """`changed` hears of each new phase."""
        setup = Setup(request.level, request.settings, request.seed, len(request.players))
        self.id, self.request, self.pace, self.channel = match_id, request, request.pace, channel
        self.match: AnyMatch = Match(request.game, setup, request.players, request.labels)
        self.answers = Answers(self.match, clock, self._release)
        self.restarting = False
        self.busy_seconds = self.late_seconds = 0.0  # of all its ticks that were on the clock
        self.ended = asyncio.Event()
        self.result: Result | None = None  # once it is safe on disk, and may be shown
        self._reception, self._changed, self._now = reception, changed, clock.now
        self._alarm = Alarm(clock)
        self._moments = self._countdown()
        self._due = clock.now()
        self._stopping = False
        self._has_only_house_bots = all(player.kind == "house" for player in request.players)
        self.match.lockstep = self.pace.lockstep
        self.match.predicts = self.pace.predicts and not request.settings.waits_for_answers
        self._may_hurry = self._has_people and not request.level.endless
        self._sidelined_ticks = 0
        channel.open(self.match)
        self._warm_up = WarmUp(self.match, request.warm_up, channel) if request.warm_up else None
        self._alarm.set(self._due, self._advance)

    def __await__(self) -> Generator[Any, None, Result]:
        try:
            return (yield from asyncio.shield(self.concluding).__await__())
        finally:
            self.stop()  # if whoever waited for it was called off

    @property
    def over(self) -> bool:
        return self.ended.is_set()

    @property
    def phase(self) -> Phase:
        if self.result:
            return "stopped" if self.match.result is None else "finished"
        if self.match.paused:
            return "paused"
        return "warm-up" if self._warm_up else "playing" if self.match.ticks else "countdown"

    def pause(self, paused: bool) -> None:
        if not self._stopping and paused != self.match.paused:
            self.match.paused = paused
            self._reschedule()
            if paused and self.match.ticks:  # its frame may have been skipped
                self.channel.show_tick(self.match, self._period, events=False)
            self._changed(self)

    def step(self) -> None:
        if not self.match.paused:
            self.pause(True)
        elif not self._stopping:
            self._advance()

    def set_pace(self, pace: Pace) -> None:
        self.pace, self.match.lockstep = pace, pace.lockstep
        if not self._stopping and not self._moments:
            self._reschedule()

    def stop(self, *, restart: bool = False) -> None:
        if not self._stopping:
            self._stopping, self.restarting = True, restart
            self.answers.forget()
            self._alarm.set(0, self._finish)

    @property
    def _has_people(self) -> bool:
        return any(self.match.seated(Person))

    @property
    def _is_hurrying(self) -> bool:
        """Nobody need watch house bots play on. They still play every tick, so the result is the true one."""
        seconds = self._sidelined_ticks * self.match.setup.settings.tick_seconds
        return bool(seconds > _LAST_LOOK_SECONDS and self.pace.speed >= 1)

    @property
    def _only_house_bots_play(self) -> bool:
        match, world = self.match, self.match.world
        # A bot that will play again must not come back to a backlog of states.
        has_bots = any(player.kind == "bot" and player.match is match for player in match.players)
        is_out = world.is_out if has_bots else world.is_sidelined
        return all(
            each.kind == "house" or each.match is not match or is_out(each.seat) for each in match.players
        )

    @property
    def _period(self) -> float:
        if self._is_hurrying:
            return 0.0
        speed = 1.0 if self.answers.need_real_time else self.pace.speed
        return float(self.match.setup.settings.tick_seconds / speed)

    def _countdown(self) -> list[float]:
        """The moments left before the first tick at which there is something to say, the earliest last."""
        lead_in = self.match.setup.settings.lead_in
        length = max([*lead_in, _PEOPLES_COUNTDOWN if self._has_people else 0])
        return sorted({*lead_in, *range(int(length) + 1)})

    def _advance(self) -> None:
        try:
            if self._warm_up:
                self._warm(self._warm_up)
            elif self._moments:
                self._count()
            else:
                self._play()
        except Exception:
            log.exception("%s: a match ends because of a fault in Arena", self.match.game.name)
            self.stop()

    def _warm(self, warm_up: WarmUp) -> None:
        if warm_up.is_over:
            self._warm_up = None
            warm_up.end()
            self._changed(self)
        else:
            warm_up.tick(self._period)
        self._due = max(self._due + self._period, self._now() - _MAX_CATCH_UP_SECONDS)
        self._schedule()

    def _count(self) -> None:
        seconds_left = self._moments.pop()
        if self._reception and seconds_left in self.match.setup.settings.lead_in:
            self._reception.counting(self.match, seconds_left)
        if seconds_left >= 1:
            self.channel.show_countdown(self.match, int(seconds_left))
        gap = seconds_left - self._moments[-1] if self._moments else 0
        if self._period:
            self._due += gap
        elif self.match.predicts and gap <= _KEPT_NOTICE_SECONDS and not self._has_only_house_bots:
            self._due = self._now() + gap
        self._schedule()

    def _play(self) -> None:
        match, period, began = self.match, self._period, self._now()
        self._tick(period)
        if period:
            self.busy_seconds += self._now() - began
            self.late_seconds += began - self._due
        if self._has_only_house_bots and not period:
            until = self._now() + (_BATCH_SECONDS if self._reception else _SOCKETLESS_BATCH_SECONDS)
            while match.world.result is None and not (match.paused or self._stopping) and self._now() < until:
                self._tick(period)
        if match.world.result is not None:
            self._finish()
        elif self._may_hurry and not period:
            self._due = self._now()
            self._schedule()
        else:
            is_unseen = self.pace.is_flat_out
            soonest = began + _MIN_UNSEEN_GAP * period if is_unseen else self._now() - _MAX_CATCH_UP_SECONDS
            self._due = max(self._due + period, soonest)
            self._schedule()

    def _tick(self, period: float) -> None:
        match = self.match
        match.step()
        if self._reception:
            self._reception.ticked(match)
        self.channel.show_tick(match, period, events=not self._is_hurrying)
        match.think()
        if self._may_hurry:
            self._sidelined_ticks = self._sidelined_ticks + 1 if self._only_house_bots_play else 0
        if match.ticks == 1:
            self._changed(self)

    def _reschedule(self) -> None:
        self.answers.forget()
        self._alarm.cancel()
        self._due = self._now()
        self._schedule()

    def _schedule(self) -> None:
        if self._stopping or self.match.paused:
            return
        if not (self.match.waits_for_answers and self.answers.wait(self.pace)):
            self._set_next_tick()

    def _release(self) -> None:
        self._due = max(self._due, self._now())
        self._set_next_tick()

    def _set_next_tick(self) -> None:
        # A speed below 1 is someone debugging, who wants to see the ticks go by.
        hurries = self.pace.lockstep and self.pace.speed >= 1 and self.match.ticks > 0
        if hurries and self.answers.set_the_pace and not self._has_people:
            self._due = self._now()
        self._alarm.set(self._due, self._advance)

    def _finish(self) -> None:
        self._stopping = True
        self._alarm.cancel()
        self.ended.set()
        try:
            if self._reception:
                self._reception.finished(self.match, self.restarting)
        finally:
            self._changed(self)
