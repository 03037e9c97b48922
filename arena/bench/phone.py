"""A phone on the link, which presses buttons and counts the bytes on its socket without reading them."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from random import Random
from time import perf_counter
from typing import cast

import msgspec

from arena import link
from arena.bench.clients import text_frame, upgrade
from arena.engine.errors import Refusal
from arena.engine.pad import Button
from arena.host.net.addresses import LOOPBACK

_DEFLATE = b"Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"  # as browsers offer
_SILENCE_SECONDS = 5  # after which the browser view says Hello again, and is answered
_PONG, _PONG_SECONDS = bytes([0x8A, 0x80, 0, 0, 0, 0]), 4  # unasked, since it does not read the pings
_TOUCH_SECONDS = (0.15, 0.4)  # how long a press lasts, and the wait after it


class Phone(asyncio.Protocol):
    def __init__(self, *, deflates: bool) -> None:
        self.size = 0
        self.presses: list[float] = []
        self.arrivals: list[float] = []
        self.is_open = asyncio.Event()
        self._deflates = deflates

    def tell(self, message: link.ToHost) -> None:
        self.transport.write(text_frame(msgspec.json.encode(message)))

    async def press(self, buttons: Sequence[Button], random: Random) -> None:
        """Until it is cancelled."""
        while True:
            await asyncio.sleep(random.uniform(*_TOUCH_SECONDS))
            self.presses.append(perf_counter())
            self.tell(link.Hold(0, frozenset([random.choice(buttons)])))
            await asyncio.sleep(random.uniform(*_TOUCH_SECONDS))
            self.tell(link.Hold(0, frozenset()))
            if perf_counter() - self.arrivals[-1] > _SILENCE_SECONDS:
                self.tell(link.Hello())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(upgrade(link.PATH, _DEFLATE if self._deflates else b""))
        asyncio.get_running_loop().call_later(_PONG_SECONDS, self._pong)

    def data_received(self, data: bytes) -> None:
        self.size += len(data)
        self.arrivals.append(perf_counter())
        self.is_open.set()

    def _pong(self) -> None:
        if not self.transport.is_closing():
            self.transport.write(_PONG)
            asyncio.get_running_loop().call_later(_PONG_SECONDS, self._pong)


@asynccontextmanager
async def connected(port: int, count: int, *, deflates: bool = True) -> AsyncIterator[list[Phone]]:
    loop, phones = asyncio.get_running_loop(), list[Phone]()
    try:
        for _ in range(count):
            phones.append(
                (await loop.create_connection(partial(Phone, deflates=deflates), LOOPBACK, port))[1]
            )
        for phone in phones:
            await phone.is_open.wait()
        yield phones
        if any(phone.transport.is_closing() for phone in phones):
            raise Refusal("the host dropped one of the bench's phones, so its figures would be too low")
    finally:
        for phone in phones:
            phone.transport.abort()


@contextmanager
def pressing(phones: Sequence[Phone], buttons: Sequence[Button]) -> Iterator[None]:
    tasks = [asyncio.create_task(phone.press(buttons, Random(seed))) for seed, phone in enumerate(phones)]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
