"""Clients that do little but note when each state comes, so that one process can be hundreds of them."""

import asyncio
import struct
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from time import perf_counter
from typing import cast

from arena.bench.loads import Load
from arena.bench.row import p99
from arena.host.net.addresses import LOOPBACK

_UPGRADE = (
    b"GET %s HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s\r\n"
)
_TEXT_FRAME, _MASKED = 0x81, 0x80


def upgrade(path: str, headers: bytes = b"") -> bytes:
    return _UPGRADE % (path.encode(), headers)


def text_frame(message: bytes) -> bytes:
    """Of under 126 bytes. A mask of zeros leaves the message as it is."""
    return struct.pack("!BBI", _TEXT_FRAME, _MASKED | len(message), 0) + message


class Client(asyncio.Protocol):
    def __init__(self, load: Load, number: int) -> None:
        self.load = load
        self.is_open = asyncio.Event()
        self.latest = b""
        self.states = self.size = 0
        self.gaps: list[float] = []
        self._number = number
        self._answered = number  # so that they do not all fire at once
        self._last = 0.0
        self._is_out = False

    @property
    def is_playing(self) -> bool:
        return bool(self._last)

    def send(self, message: bytes) -> None:
        self.transport.write(text_frame(message) if message and self.load.path else message)

    def reset(self) -> None:
        self.states, self.size, self.gaps = 0, 0, []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        if self.load.path:
            self.transport.write(upgrade(self.load.path))
        else:
            self._greet()

    def data_received(self, data: bytes) -> None:
        now, load = perf_counter(), self.load
        if not self.is_open.is_set():
            self._greet()
        self.size += len(data)
        if load.out and load.out in data:
            self._is_out = True
        if states := data.count(load.state):
            if self._last and not self._is_out:
                self.gaps += [now - self._last, *[0.0] * (states - 1)]
            self._last, self.latest = now, data
            self.states += states
            self._answered += 1
            self.send(load.answer(self._answered))
        if load.interval in data:
            self._last, self._is_out = 0.0, False

    def _greet(self) -> None:
        self.is_open.set()
        self.send(self.load.hello(self._number))


async def connect(load: Load, count: int, port: int) -> list[Client]:
    loop, clients = asyncio.get_running_loop(), list[Client]()
    try:
        for number in range(count):
            _, client = await loop.create_connection(partial(Client, load, number), LOOPBACK, port)
            clients.append(client)
            await client.is_open.wait()
    except BaseException:
        disconnect(clients)
        raise
    return clients


def disconnect(clients: Sequence[Client]) -> None:
    for client in clients:
        client.transport.abort()


def jitter_ms(clients: Sequence[Client]) -> float:
    """The 99th percentile of how far a gap between states is from the nominal one."""
    return 1000 * p99([abs(gap - client.load.seconds) for client in clients for gap in client.gaps])


def states_a_second(clients: Sequence[Client]) -> float:
    return 1 / fmean([gap for client in clients for gap in client.gaps])
