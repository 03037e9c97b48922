"""A match on the clock."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from time import perf_counter

from arena.engine.match import AnyMatch
from arena.engine.players import Person, Remote
from arena.engine.reception import Reception
from arena.host.channel import Channel
from arena.host.clock import Alarm
from arena.link import Phase

log = logging.getLogger(__name__)

_PEOPLES_COUNTDOWN = 3
_MAX_CATCH_UP_SECONDS = 0.25
# Lockstep goes back to the clock after this many ticks in which no bot was asked anything.
_MAX_UNASKED_TICKS = 100

_ids = count(1)


@dataclass(frozen=True)
class Pace:
    speed: float = 1.0
    lockstep: bool = False
    deadline: float = 1.0  # 0 waits for ever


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
        self.channel = channel or Channel(f"table:{self.id}")
        self.from_lobby = False
        self.restarting = False
        self.over = False
        self._reception = reception
        self._changed = changed
        self._alarm = Alarm()
        self._moments = self._countdown()
        self._due = perf_counter()
        self._owing: list[Remote[object]] = []
        self._last_asked = 0
        self._stopping = False
        self.channel.open(match)
        self._alarm.set(self._due, self._advance)

    @property
    def phase(self) -> Phase:
        if self.over:
            return "stopped" if self.match.result is None else "finished"
        if self.match.paused:
            return "paused"
        return "playing" if self.match.ticks else "countdown"

    def pause(self, paused: bool) -> None:
        if self._stopping or paused == self.match.paused:
            return
        self.match.paused = paused
        self._owing = []
        self._alarm.cancel()
        if not paused:
            self._due = perf_counter()
            self._schedule()
        self._changed(self)

    def stop(self, *, restart: bool = False) -> None:
        if not self._stopping:
            self._stopping, self.restarting = True, restart
            self._owing = []
            self._alarm.set(0, self._finish)

    def recheck(self) -> None:
        """Go on if the last answer that the tick waited for has come, or never will."""
        if self._owing and not any(map(self._owes, self._owing)):
            self._release()

    @property
    def _has_people(self) -> bool:
        return any(self.match.seated(Person))

    @property
    def _period(self) -> float:
        return float(self.match.setup.settings.tick_seconds / self.pace.speed)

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
        if not self._stopping:
            self._alarm.set(self._due, self._advance)

    def _tick(self) -> None:
        match = self.match
        match.step()
        self._reception.ticked(match)
        self.channel.show_tick(match, self._period)
        if match.ticks == 1:
            self._changed(self)
        if match.result is not None:
            self._finish()
        elif not self._stopping:
            match.think()
            self._due = max(self._due + self._period, perf_counter() - _MAX_CATCH_UP_SECONDS)
            self._schedule()

    def _schedule(self) -> None:
        if self.pace.lockstep or self.match.setup.settings.waits_for_answers:
            self._owing = list(filter(self._owes, self.match.seated(Remote)))
        if not self._owing:
            self._set_next_tick()
            return
        self._last_asked = self.match.ticks
        for bot in self._owing:
            bot.on_answer = self.recheck
        if self.pace.deadline:
            self._alarm.set(perf_counter() + self.pace.deadline, self._give_up)

    def _owes(self, bot: Remote[object]) -> bool:
        return bot.owes_answer and bot.present and bot.match is self.match

    def _give_up(self) -> None:
        for bot in filter(self._owes, self._owing):
            bot.owes_answer = False
            bot.contact.note(
                f"{bot.name} did not answer tick {self.match.ticks} within {self.pace.deadline:g} s"
            )
        self._release()

    def _release(self) -> None:
        self._owing = []
        self._due = max(self._due, perf_counter())
        self._set_next_tick()

    def _set_next_tick(self) -> None:
        bots_set_pace = self.pace.lockstep and self.match.ticks - self._last_asked < _MAX_UNASKED_TICKS
        if bots_set_pace and not self._has_people:
            self._due = perf_counter()
        self._alarm.set(self._due, self._advance)

    def _finish(self) -> None:
        self._stopping = self.over = True
        self._alarm.cancel()
        try:
            self._reception.finished(self.match, self.restarting)
        finally:
            self._changed(self)
