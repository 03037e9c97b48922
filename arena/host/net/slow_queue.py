"""Where clients that cost a lot take turns."""

import asyncio
from collections import deque
from collections.abc import Callable

from arena.engine.clock import Allowance, Clock

# A host that is always busy loses its core to the scheduler just when a tick is due.
_SHARE_OF_TIME = 0.25
_BURST_SECONDS = 0.05


class SlowQueue:
    """One piece of work for each turn of the event loop, so that a tick never waits for more than one."""

    def __init__(self, clock: Clock) -> None:
        self._later = clock.later
        self.effort = Allowance(clock, _SHARE_OF_TIME, _BURST_SECONDS)
        self._waiting: deque[Callable[[], None]] = deque()

    def join(self, work: Callable[[], None], after: float = 0.0) -> None:
        if after:
            self._later(after, self.join, work)
            return
        if not self._waiting:
            self._schedule()
        self._waiting.append(work)

    async def turn(self, after: float) -> None:
        come = asyncio.Event()
        self.join(come.set, after)
        await come.wait()

    def _serve(self) -> None:
        work = self._waiting.popleft()
        if self._waiting:
            self._schedule()
        work()

    def _schedule(self) -> None:
        # As a timer, it goes behind any tick that is due.
        self._later(self.effort.wait, self._serve)
