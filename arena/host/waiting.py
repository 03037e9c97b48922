"""Waiting for something to change, and work that goes on by itself."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


class Changes:
    def __init__(self) -> None:
        self.listeners: list[Callable[[], None]] = []
        self._next = asyncio.Event()

    def notify(self) -> None:
        self._next.set()
        self._next.clear()
        for listener in self.listeners:
            listener()

    async def wait(self) -> None:
        await self._next.wait()

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Whether it came true in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self.wait()
        return bool(condition())


class Tasks:
    def __init__(self) -> None:
        self._running: dict[asyncio.Task[Any], bool] = {}

    def spawn(self, work: Coroutine[Any, Any, T], *, finish: bool = False) -> asyncio.Task[T]:
        """`close` cancels the work unless told to let it `finish`."""
        task = asyncio.create_task(work)
        self._running[task] = finish
        task.add_done_callback(self._running.pop)
        return task

    async def close(self) -> None:
        while self._running:
            for task, finish in self._running.items():
                if not (finish or task.cancelling()):
                    task.cancel()
            await asyncio.wait(list(self._running))
