"""A match on the clock."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from time import perf_counter

from arena.engine.match import AnyMatch
from arena.engine.players import Person
from arena.engine.reception import Reception
from arena.host.answers import Answers
from arena.host.channel import Channel
from arena.host.clock import Alarm
from arena.league.results import Ruling
from arena.link import Phase

log = logging.getLogger(__name__)

_PEOPLES_COUNTDOWN = 3
_MAX_CATCH_UP_SECONDS = 0.25

_ids = count(1)


@dataclass(frozen=True)
class Pace:
    speed: float = 1.0
    lockstep: bool = False
    deadline: float = 1.0  # 0 waits for ever
    forgiving: bool = False  # a bot that misses the deadline is played in real time from then on


class Table:
    def __init__(
        self,
        match: AnyMatch,
        pace: Pace,
        reception: Reception,
        changed: Callable[["Table"], None],
        channel: Channel | None = None,
    ) -> None:
        """Starts on the event loop's next turn. `changed` hears of each new phase."""
        self.id = next(_ids)
        self.match = match
        self.pace = pace
        self.channel = channel or Channel(f"match:{self.id}")
        self.answers = Answers(match, self._release)
        self.from_lobby = False
        self.ruling: Callable[[], Ruling] | None = None  # what its result counts as, in a tournament
        self.restarting = False
        self.over = False
        self.concluded = asyncio.Event()  # its result is safe on disk, and may be shown
        self.replay: Path | None = None
        self._reception = reception
        self._changed = changed
        self._alarm = Alarm()
        self._moments = self._countdown()
        self._due = perf_counter()
        self._stopping = False
        match.lockstep = pace.lockstep
        self.channel.open(match)
        self._alarm.set(self._due, self._advance)

    @property
    def phase(self) -> Phase:
        if self.concluded.is_set():
            return "stopped" if self.match.result is None else "finished"
        if self.match.paused:
            return "paused"
        return "playing" if self.match.ticks else "countdown"

    def pause(self, paused: bool) -> None:
        if not self._stopping and paused != self.match.paused:
            self.match.paused = paused
            self._reschedule()
            if paused and self.match.ticks:
                self.channel.show_tick(
                    self.match, self._period, events=False
                )  # its frame may have been skipped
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
    def _period(self) -> float:
        speed = 1.0 if self.answers.need_real_time else self.pace.speed
        return float(self.match.setup.settings.tick_seconds / speed)

    def _countdown(self) -> list[float]:
        """The moments left before the first tick at which there is something to say, the earliest last."""
        lead_in = self.match.setup.settings.lead_in
        length = max([*lead_in, _PEOPLES_COUNTDOWN if self._has_people else 0])
        return sorted({*lead_in, *range(int(length) + 1)})

    def _advance(self) -> None:
        try:
            if self._moments:
                self._count()
            else:
                self._tick()
        except Exception:
            log.exception("%s: match %d ends because of a fault in Arena", self.match.game.name, self.id)
            self.stop()

    def _count(self) -> None:
        seconds_left = self._moments.pop()
        if seconds_left in self.match.setup.settings.lead_in:
            self._reception.counting(self.match, seconds_left)
        if seconds_left >= 1:
            self.channel.show_countdown(self.match, int(seconds_left))
        if self._moments and self._period:
            self._due += seconds_left - self._moments[-1]
        self._schedule()

    def _tick(self) -> None:
        match = self.match
        match.step()
        self._reception.ticked(match)
        period = self._period
        self.channel.show_tick(match, period)
        match.think()
        if match.ticks == 1:
            self._changed(self)
        if match.result is not None:
            self._finish()
        else:
            self._due = max(self._due + period, perf_counter() - _MAX_CATCH_UP_SECONDS)
            self._schedule()

    def _reschedule(self) -> None:
        self.answers.forget()
        self._alarm.cancel()
        self._due = perf_counter()
        self._schedule()

    def _schedule(self) -> None:
        if self._stopping or self.match.paused:
            return
        waits = self.pace.lockstep or self.match.setup.settings.waits_for_answers
        if not (waits and self.answers.wait()):
            self._set_next_tick()
        elif self.pace.deadline:
            self._alarm.set(perf_counter() + self.pace.deadline, self._give_up)

    def _give_up(self) -> None:
        self.answers.give_up(self.pace.deadline, for_good=self.pace.forgiving)

    def _release(self) -> None:
        self._due = max(self._due, perf_counter())
        self._set_next_tick()

    def _set_next_tick(self) -> None:
        # A speed below 1 is someone debugging, who wants to see the ticks go by.
        hurries = self.pace.lockstep and self.pace.speed >= 1 and self.match.ticks > 0
        if hurries and self.answers.set_the_pace and not self._has_people:
            self._due = perf_counter()
        self._alarm.set(self._due, self._advance)

    def _finish(self) -> None:
        self._stopping = self.over = True
        self._alarm.cancel()
        try:
            self._reception.finished(self.match, self.restarting)
        finally:
            self._changed(self)
