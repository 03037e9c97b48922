"""Deadlines that neither drift nor come early."""

import asyncio
import ctypes
import sys
from collections.abc import Callable
from time import perf_counter

# Selectors round a wait up to whole milliseconds, so this is as near as a timer gets.
_NEAR_ENOUGH = 0.0003


class Alarm:
    """One pending action, at a `perf_counter` time. asyncio's own clock is 16 ms coarse on some Windows."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._handle: asyncio.Handle | None = None

    def set(self, when: float, action: Callable[[], None]) -> None:
        self.cancel()
        wait = when - perf_counter() - _NEAR_ENOUGH
        if wait > 0:
            self._handle = self._loop.call_later(wait, self._ring, when, action)
        else:
            self._handle = self._loop.call_soon(action)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def _ring(self, when: float, action: Callable[[], None]) -> None:
        self._handle = None
        if when - perf_counter() > _NEAR_ENOUGH:
            self.set(when, action)
        else:
            action()


class Allowance:
    """Lets through `burst` of something at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst_seconds = burst / rate
        self._paid_until = 0.0

    def spend(self, amount: float = 1.0) -> float:
        """How much it has now spent ahead of its rate."""
        now = perf_counter()
        self._paid_until = (self._paid_until if self._paid_until > now else now) + amount / self._rate
        return (self._paid_until - now) * self._rate

    @property
    def wait(self) -> float:
        """Seconds until there is something to spend again."""
        return max(0.0, self._paid_until - self._burst_seconds - perf_counter())

    def take(self) -> bool:
        if self.wait:
            return False
        self.spend()
        return True


def sharpen_timers() -> None:
    """Ask Windows for 1 ms timers, even while no window of this process shows."""
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)
        this_process, power_throttling = ctypes.c_void_p(-1), 4
        version, execution_speed, ignore_timer_resolution, off = 1, 1, 4, 0
        # One call each: Windows 10 refuses the second, and has no need of it.
        for policy in (execution_speed, ignore_timer_resolution):
            state = (ctypes.c_ulong * 3)(version, policy, off)
            ctypes.windll.kernel32.SetProcessInformation(
                this_process, power_throttling, state, ctypes.sizeof(state)
            )
