"""What a real network, or a later version of a protocol, may do to a bot's messages."""

import asyncio
import socket
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from itertools import pairwise
from time import perf_counter

from arena.engine.clock import Alarm
from arena.host.clock import real_clock
from arena.host.net.addresses import LOOPBACK

Write = Callable[[bytes], None]

_GAP_SECONDS = 0.004  # long enough for a bot to read one piece before the next
_HOLD_SECONDS = 0.2
_READ_SIZE = 1 << 16
_UNKNOWN_KEY = b'{"novelty":{"since":[2]},'


def splitting(write: Write) -> Write:
    """The cuts fall inside a frame's header, in the middle, and just before a line's end."""

    def cut(data: bytes) -> Iterable[bytes]:
        places = sorted({0, 1, len(data) // 2, len(data) - 1, len(data)})
        return (data[start:end] for start, end in pairwise(places))

    return _spaced(write, cut)


def separating(write: Write) -> Write:
    return _spaced(write, lambda data: (data,))


def joining(write: Write) -> Write:
    held = bytearray()

    def release() -> None:
        write(bytes(held))
        held.clear()

    def hold(data: bytes) -> None:
        if not held:
            asyncio.get_running_loop().call_later(_HOLD_SECONDS, release)
        held.extend(data)

    return hold


def with_unknown_key(messages: bytes) -> bytes:
    """In each line that is a JSON object."""
    lines = messages.splitlines(keepends=True)
    return b"".join(_UNKNOWN_KEY + line[1:] if line.startswith(b'{"') else line for line in lines)


@asynccontextmanager
async def relay(meddle: Callable[[Write], Write]) -> AsyncIterator[Callable[[str, int], tuple[str, int]]]:
    """For a bot that is a server: turns its address into one from which requests reach it meddled with."""
    target = LOOPBACK, 0
    pipes: set[asyncio.Task[None]] = set()

    def divert(address: str, port: int) -> tuple[str, int]:
        nonlocal target
        target = address, port
        return LOOPBACK, listener.getsockname()[1]

    async def forward(from_host: asyncio.StreamReader, to_host: asyncio.StreamWriter) -> None:
        try:
            from_bot, to_bot = await asyncio.open_connection(*target)
        except OSError:
            to_host.close()
            return
        write = meddle(lambda data: None if to_bot.is_closing() else to_bot.write(data))
        await asyncio.gather(_pipe(from_host, write, to_bot), _pipe(from_bot, to_host.write, to_host))

    listener = socket.create_server((LOOPBACK, 0))
    server = await asyncio.start_server(
        lambda *streams: pipes.add(asyncio.create_task(forward(*streams))), sock=listener
    )
    try:
        yield divert
    finally:
        server.close()
        for pipe in pipes:
            pipe.cancel()


async def _pipe(source: asyncio.StreamReader, write: Write, sink: asyncio.StreamWriter) -> None:
    try:
        with suppress(OSError):
            while data := await source.read(_READ_SIZE):
                write(data)
    finally:
        sink.close()


def _spaced(write: Write, cut: Callable[[bytes], Iterable[bytes]]) -> Write:
    pieces: deque[bytes] = deque()
    alarm = Alarm(real_clock())

    def write_one() -> None:
        write(pieces.popleft())
        if pieces:
            alarm.set(perf_counter() + _GAP_SECONDS, write_one)

    def queue(data: bytes) -> None:
        if not pieces:
            alarm.set(perf_counter() + _GAP_SECONDS, write_one)
        pieces.extend(cut(data))

    return queue
