"""A clock that moves only when it is told to."""

import heapq
from dataclasses import dataclass, field
from itertools import count


@dataclass(order=True)
class Timer:
    when: float
    number: int
    action: object = field(compare=False)

    def cancel(self):
        self.action = None


class FakeClock:
    def __init__(self, error=lambda: 0.0):
        """Each timer rings `error()` seconds after it was meant to, as a real one does."""
        self.time = 1000.0
        self._error, self._timers, self._numbers = error, [], count()

    def now(self):
        return self.time

    def later(self, seconds, action, *arguments):
        return self._add(max(seconds / 2, seconds + self._error()) + 1e-9, lambda: action(*arguments))

    def soon(self, action, *arguments):
        return self._add(0, lambda: action(*arguments))

    def run(self, seconds=0.0):
        """An action may add to `time`, as work does."""
        end = self.time + seconds
        while self._timers and self._timers[0].when <= end:
            timer = heapq.heappop(self._timers)
            self.time = max(self.time, timer.when)
            if timer.action:
                timer.action()
        self.time = max(self.time, end)

    def _add(self, seconds, action):
        timer = Timer(self.time + seconds, next(self._numbers), action)
        heapq.heappush(self._timers, timer)
        return timer
