"""The answers that a tick waits for, in lockstep or flat out."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from math import inf
from statistics import median
from typing import Any

from arena.engine.clock import Alarm, Clock
from arena.engine.match import AnyMatch, Player
from arena.engine.remote import Remote
from arena.engine.request import Pace
from arena.host.net.contact import launch_of
from arena.host.patience import MAX_STRAYS, Patience

# Lockstep goes back to the clock after this many ticks in which no bot was asked anything.
_MAX_UNASKED_TICKS = 100
_MAX_BACKLOG_SECONDS = 0.5  # for which an answer may be behind drawings that the host has yet to read

Bot = Remote[Any]


class Answers:
    def __init__(self, match: AnyMatch, clock: Clock, release: Callable[[], None]) -> None:
        self.given_up: dict[Bot, int] = {}  # those no longer waited for, and the state at which that began
        self.seconds: dict[Bot, list[float]] = defaultdict(list)  # flat out, of each answer waited for
        self._match, self._now, self._release = match, clock.now, release
        self._tick_seconds: float = match.setup.settings.tick_seconds
        self._alarm, self._pace = Alarm(clock), Pace()
        self._patience: dict[Bot, Patience] = {}
        self._owing: dict[Bot, None] = {}
        self._asked_at = self._listening_seconds = 0.0
        self._overdue_at: float | None = None
        self._last_asked = 0

    @property
    def need_real_time(self) -> bool:
        """Even for a bot that is out, which would be sent more than it can read."""
        return bool(self.given_up) and any(map(self._is_here, self.given_up))

    @property
    def set_the_pace(self) -> bool:
        return self._match.ticks - self._last_asked < _MAX_UNASKED_TICKS and not self.need_real_time

    def wait(self, pace: Pace) -> bool:
        """Whether any is owed. If so, `release` is called once the tick may be played."""
        bots = self._match.seated(Remote)
        self._owing = {bot: None for bot in bots if self._owes(bot) and not bot.in_real_time}
        if not self._owing:
            return False
        for bot in self._owing:
            bot.on_answer = partial(self.recheck, bot)
        self._pace, self._last_asked = pace, self._match.ticks
        self._asked_at, self._overdue_at, self._listening_seconds = self._now(), None, 0.0
        self._look_at(self._asked_at + min(self._tick_seconds, pace.deadline or inf))
        return True

    def recheck(self, bot: Player) -> None:
        """It has answered, or gone."""
        if not (isinstance(bot, Remote) and bot in self._owing) or self._owes(bot):
            return
        del self._owing[bot]
        if self._pace.is_flat_out and bot.response_seconds and self._is_here(bot) and not bot.may_pass:
            self._note_answer(bot)
        if not self._owing:
            self._go_on()

    def forget(self) -> None:
        self._owing = {}
        self._alarm.cancel()

    def _go_on(self) -> None:
        self._alarm.cancel()
        if self._listening_seconds:
            self._alarm.set(self._now() + self._listening_seconds, self._release)
        else:
            self._release()

    def _note_answer(self, bot: Bot) -> None:
        # One that was there when the host looked was in time, however late the host was.
        seconds = min(bot.response_seconds[-1], self._tick_seconds if self._overdue_at is None else inf)
        self.seconds[bot].append(seconds)
        if not self._match.predicts:
            return
        patience = self._patience_with(bot)
        if self._overdue_at is not None:
            patience.spend(self._now() - self._overdue_at, self._match.ticks)
        if bot.strays >= MAX_STRAYS:
            self._play_in_real_time(bot, "it sends commands between its answers")
        listening = patience.listening_seconds(bot.asked, bot.strays, seconds)
        self._listening_seconds = max(self._listening_seconds, listening)

    def _look_at(self, when: float) -> None:
        self._alarm.set(when, lambda: self._look(max(when, self._now())))

    def _look(self, now: float) -> None:
        if self._overdue_at is None:
            is_unread = any(bot.contact.has_backlog for bot in self._owing)
            if is_unread and now - self._asked_at < _MAX_BACKLOG_SECONDS:
                self._look_at(now + self._tick_seconds)
                return
            self._overdue_at = now
        for bot in [bot for bot in self._owing if self._waited_for_until(bot) <= now]:
            del self._owing[bot]
            self._give_up(bot)
        if not self._owing:
            self._go_on()
        elif (soonest := min(map(self._waited_for_until, self._owing))) < inf:
            self._look_at(soonest)

    def _waited_for_until(self, bot: Bot) -> float:
        if bot.may_pass:  # as long as real time would, or in lockstep as long as it tends to need
            is_slow = self._pace.lockstep and bot.response_seconds
            return self._asked_at + (2 * bot.response_seconds[-1] if is_slow else 0)
        if self._match.predicts and not (patience := self._patience_with(bot)).has_pardon:
            return (self._overdue_at or 0) + patience.spare(self._match.ticks)
        return self._asked_at + (self._pace.deadline or inf)

    def _give_up(self, bot: Bot) -> None:
        if bot.may_pass:
            bot.owes_answer = False
            return
        problem = f"it did not answer tick {self._match.ticks} within {self._pace.deadline:g} s"
        if not self._pace.is_flat_out:
            bot.owes_answer = False
            bot.missed += 1
            bot.contact.note(problem)
        elif not self._match.predicts:
            self._play_in_real_time(bot, problem)
        else:
            bot.skips_states |= self._patience_with(bot).has_pardon
            late = f"it often takes longer than a tick ({self._tick_seconds * 1000:.0f} ms) to answer"
            self._play_in_real_time(bot, "it does not answer every state" if bot.skips_states else late)

    def _play_in_real_time(self, bot: Bot, cause: str) -> None:
        self.given_up[bot], bot.in_real_time = bot.asked, True
        bot.contact.note(f"{cause}, so it is played in real time", always=True)
        if launch := launch_of(bot):
            launch.watch_for_hang()

    def _patience_with(self, bot: Bot) -> Patience:
        if bot not in self._patience:
            self._patience[bot] = Patience(self._tick_seconds, has_pardon=not bot.skips_states)
        return self._patience[bot]

    def _owes(self, bot: Bot) -> bool:
        return bot.owes_answer and self._is_here(bot)

    def _is_here(self, bot: Bot) -> bool:
        return bot.present and bot.match is self._match


def response_ms(bot: Bot) -> tuple[float, float]:
    """The median and the slowest."""
    return round(1000 * median(bot.response_seconds), 2), round(1000 * max(bot.response_seconds), 2)


def timing(bot: Bot) -> str:
    """In words, for the log."""
    if not bot.answered:
        return f"answered none of {bot.asked} states"
    typical, slowest = response_ms(bot)
    return (
        f"answered {bot.answered} of {bot.asked} states, typically in {typical} ms and at worst in {slowest}"
    )
