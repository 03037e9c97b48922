"""Deadlines and rates, on a clock that is given to them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

# Selectors round a wait up to whole milliseconds, so this is as near as a timer gets.
_NEAR_ENOUGH = 0.0003


class Timer(Protocol):
    def cancel(self) -> None: ...


@dataclass(frozen=True)
class Clock:
    """Whatever keeps time is given one, so that a test can give it another."""

    now: Callable[[], float]
    later: Callable[..., Timer]  # (seconds, action, *arguments)
    soon: Callable[..., Timer]  # (action, *arguments)


class Alarm:
    """One pending action, which never comes early, as a coarse timer can."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timer: Timer | None = None

    def set(self, when: float, action: Callable[[], None]) -> None:
        self.cancel()
        wait = when - self._clock.now() - _NEAR_ENOUGH
        self._timer = (
            self._clock.later(wait, self._ring, when, action) if wait > 0 else self._clock.soon(action)
        )

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self, when: float, action: Callable[[], None]) -> None:
        self._timer = None
        if when - self._clock.now() > _NEAR_ENOUGH:
            self.set(when, action)
        else:
            action()


class Allowance:
    """Lets through `burst` of something at once, and `rate` a second in the long run."""

    def __init__(self, clock: Clock, rate: float, burst: float) -> None:
        self._now, self._rate, self._burst_seconds = clock.now, rate, burst / rate
        self._paid_until = 0.0

    def spend(self, amount: float = 1.0) -> float:
        """How much it has now spent ahead of its rate."""
        now = self._now()
        self._paid_until = (self._paid_until if self._paid_until > now else now) + amount / self._rate
        return (self._paid_until - now) * self._rate

    @property
    def wait(self) -> float:
        """Seconds until there is something to spend again."""
        return max(0.0, self._paid_until - self._burst_seconds - self._now())

    def take(self) -> bool:
        if self.wait:
            return False
        self.spend()
        return True
