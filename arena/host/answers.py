"""The answers that a tick in lockstep waits for."""

from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple, cast

from arena.engine.clock import Clock
from arena.engine.match import AnyMatch
from arena.engine.remote import Remote
from arena.host.net.contact import KnownContact

HANG_SECONDS = 10
_HABIT = 20  # a bot that answered this many states in a row is one that answers them all
# Lockstep goes back to the clock after this many ticks in which no bot was asked anything.
_MAX_UNASKED_TICKS = 100


class Silence(NamedTuple):
    answered: int  # how many states it had answered until then
    since: float


class Answers:
    def __init__(self, match: AnyMatch, clock: Clock, release: Callable[[], None]) -> None:
        self.quiet: dict[Remote[Any], Silence] = {}  # those that are no longer waited for
        self._match, self._now, self._release = match, clock.now, release
        self._owing: list[Remote[Any]] = []
        self._last_asked = 0

    @property
    def need_real_time(self) -> bool:
        return bool(self.quiet) and any(
            self._is_here(bot) and not self._match.world.is_out(bot.seat) for bot in self.quiet
        )

    @property
    def set_the_pace(self) -> bool:
        return self._match.ticks - self._last_asked < _MAX_UNASKED_TICKS and not self.need_real_time

    def wait(self) -> bool:
        """Whether any is owed. If so, `release` is called once none is."""
        self._owing = [bot for bot in self._match.seated(Remote) if self._owes(bot) and bot not in self.quiet]
        for bot in self._owing:
            bot.on_answer = self.recheck
            self._last_asked = self._match.ticks
        return bool(self._owing)

    def recheck(self) -> None:
        if self._owing and not any(map(self._owes, self._owing)):
            self.forget()
            self._release()

    def give_up(self, deadline: float, *, for_good: bool) -> None:
        for bot in filter(self._owes, self._owing):
            problem = f"it did not answer tick {self._match.ticks} within {deadline:g} s"
            if for_good:
                self.quiet[bot] = Silence(bot.asked - 1, self._now())
                problem += ", so it is played in real time"
            else:
                bot.owes_answer = False
                bot.missed += 1
            bot.contact.note(problem)
        self.forget()
        self._release()

    def end_hangs(self) -> None:
        """Silence alone is no proof: many bots speak only when they want something changed."""
        for bot, silence in self.quiet.items():
            contact = cast(KnownContact, bot.contact)
            has_hung = contact.behind or (silence.answered >= _HABIT and contact.heard_at < silence.since)
            long_enough = self._now() - max(silence.since, contact.heard_at) > HANG_SECONDS
            is_in_play = self._is_here(bot) and not self._match.world.is_out(bot.seat)
            if contact.launch and has_hung and long_enough and is_in_play:
                contact.launch.lose(contact, f"it hung for {HANG_SECONDS} s")

    def forget(self) -> None:
        self._owing = []

    def _owes(self, bot: Remote[Any]) -> bool:
        return bot.owes_answer and self._is_here(bot)

    def _is_here(self, bot: Remote[Any]) -> bool:
        return bot.present and bot.match is self._match


def response_ms(bot: Remote[Any]) -> tuple[float, float]:
    """The median and the slowest."""
    return round(1000 * median(bot.response_seconds), 2), round(1000 * max(bot.response_seconds), 2)


def timing(bot: Remote[Any]) -> str:
    """In words, for the log."""
    if not bot.response_seconds:
        return f"answered none of {bot.asked} states"
    typical, slowest = response_ms(bot)
    answered = bot.asked - bot.missed
    return f"answered {answered} of {bot.asked} states, typically in {typical} ms and at worst in {slowest}"
