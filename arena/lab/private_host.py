"""A host of one command's own, on ports that nothing else uses."""

import logging
import secrets
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import replace

from arena.engine.errors import Refusal
from arena.games import find_game
from arena.host.clock import real_clock, sharpen_timers
from arena.host.host import Host
from arena.host.options import HostOptions

OFFSETS = range(1000, 11000)
_TRIES = 20

_collected: ContextVar[list[str]] = ContextVar("collected")  # one process can have many hosts


@asynccontextmanager
async def private_host(games: Iterable[str], options: HostOptions) -> AsyncIterator[Host]:
    sharpen_timers()
    for _ in range(_TRIES):
        moved = replace(options, port_offset=secrets.choice(OFFSETS), is_driven=True)
        host = Host(moved, map(find_game, games), "", real_clock())
        try:
            await host.open()
            if not host.network.problems:
                yield host
                return
        finally:
            await host.close()
    raise Refusal(f"no free ports were found: {host.network.problems[0]}")


@contextmanager
def collecting_problems() -> Iterator[list[str]]:
    """What the hosts that are opened within it would have logged about bots."""
    problems: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if _collected.get(None) is problems:
                problems.append(getattr(record, "problem", None) or self.format(record))

    collector, log, token = Collector(logging.WARNING), logging.getLogger("arena"), _collected.set(problems)
    log.addHandler(collector)
    try:
        yield problems
    finally:
        log.removeHandler(collector)
        _collected.reset(token)
