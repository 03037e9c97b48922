"""The answers that a tick in lockstep waits for."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

from arena.engine.match import AnyMatch
from arena.engine.players import Remote

# Lockstep goes back to the clock after this many ticks in which no bot was asked anything.
_MAX_UNASKED_TICKS = 100


class Silence(NamedTuple):
    answered: int  # how many states it had answered until then
    since: float


class Answers:
    def __init__(self, match: AnyMatch, release: Callable[[], None]) -> None:
        self.quiet: dict[Remote[Any], Silence] = {}  # those that are no longer waited for
        self._match = match
        self._release = release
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
                self.quiet[bot] = Silence(bot.asked - 1, perf_counter())
                problem += ", so it is played in real time"
            else:
                bot.owes_answer = False
                bot.missed += 1
            bot.contact.note(problem)
        self.forget()
        self._release()

    def forget(self) -> None:
        self._owing = []

    def _owes(self, bot: Remote[Any]) -> bool:
        return bot.owes_answer and self._is_here(bot)

    def _is_here(self, bot: Remote[Any]) -> bool:
        return bot.present and bot.match is self._match
