"""A connection that speaks HTTP, and may become a WebSocket."""

import asyncio
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from aiohttp import WSMsgType, web

from arena.engine.clock import Clock
from arena.host.net.connection import MAX_BACKLOG, SLICE, Connection, Greeter
from arena.host.net.connections import Connections
from arena.host.net.deflate import WINDOW_BITS, deflated

MAX_MESSAGE_BYTES = 1 << 20
_PING_SECONDS = 10  # of a screen's silence. Else a phone that has left the Wi-Fi would count as there.
_FINAL, _DEFLATED = 0x80, 0x40
_MAX_CLOSE_REASON = 120


class _LentTransport:
    """What aiohttp gets. If it paused the real one too, each of us would undo the other's pause."""

    def __init__(self, transport: asyncio.Transport, owner: Connection) -> None:
        self._transport = transport
        self.pause_reading, self.resume_reading = owner.hold_input, owner.release_input

    def __getattr__(self, name: str) -> object:
        return getattr(self._transport, name)


class WebConnection(Connection):
    """aiohttp reads. Messages are framed here, because its writer needs a task for each client and tick."""

    def __init__(self, service: str, clock: Clock, limits: Connections | None, server: web.Server) -> None:
        super().__init__(service, clock, limits, None)
        self._server = server
        self._http: asyncio.Protocol | None = None
        self._upgraded = self._deflates = self._waits_its_turn = False
        self._message_bytes = 0  # read since a message last ended

    @property
    def has_backlog(self) -> bool:
        return self._waits_its_turn or super().has_backlog

    async def converse(
        self, request: web.BaseRequest, greet: Greeter, limit: int = MAX_MESSAGE_BYTES
    ) -> web.StreamResponse:
        offered = request.headers.get("Sec-WebSocket-Protocol", "").split(",")[0].strip()
        socket = web.WebSocketResponse(
            protocols=[offered],
            compress=not self.is_bot,
            max_msg_size=limit,
            autoping=False,
            heartbeat=_PING_SECONDS if self._limits and not self.is_bot else None,
        )
        await socket.prepare(request)
        self._upgraded, self._deflates = True, socket.compress == WINDOW_BITS
        if self.is_bot:
            self.allow_silence()  # the games' viewers never speak
        if not self.closed:
            self.begin(greet)
        async for message in socket:
            began, self._message_bytes = self.now(), 0
            if message.type is WSMsgType.ERROR:
                self.close(str(message.data))
            elif message.type is WSMsgType.PING and not self.closed:
                self.write(_frame(WSMsgType.PONG, message.data))  # here, so that it is charged for
            elif message.type is not WSMsgType.PONG and not self.closed:
                self.deliver(message.data.encode() if message.type is WSMsgType.TEXT else message.data)
            self._charge(began)
            if self._is_costly:
                self._waits_its_turn = True
                await self._slow_queue.turn(self._effort.wait)
                self._waits_its_turn = False
        self._end_session("it closed its connection")
        return socket

    async def respond(self, answer: Callable[[], web.Response]) -> web.Response:
        """A request is no part of a tick, so it always joins the slow queue."""
        self.heard_at = self.now()
        if self._transport.get_write_buffer_size() > MAX_BACKLOG:
            self.pause_writing()
        await self._slow_queue.turn(self._effort.wait)
        began = self.now()
        try:
            return answer()
        finally:
            self._charge(began)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._http:
            self._http.connection_lost(exc)
            self._http = None

    def _open(self) -> None:
        self._http = self._server()
        self._http.connection_made(cast(asyncio.Transport, _LentTransport(self._transport, self)))

    def _next_slice(self) -> int:
        """It grows while a message goes on, which costs little."""
        return SLICE + self._message_bytes

    def _consume(self, data: bytes) -> None:
        self._message_bytes += len(data) if self._upgraded else 0
        if self._http:
            self._http.data_received(data)

    def _frame(self, data: bytes) -> bytes:
        if self._deflates and len(smaller := deflated(data)) < len(data):
            return _frame(WSMsgType.TEXT | _DEFLATED, smaller)
        return _frame(WSMsgType.TEXT, data)

    def _say_goodbye(self, reason: str, code: int) -> None:
        if self._upgraded and not self._transport.is_closing():
            text = reason.encode("ascii", "replace")[:_MAX_CLOSE_REASON]
            self._transport.write(_frame(WSMsgType.CLOSE, struct.pack("!H", code) + text))
            # Closing outright would answer its last bytes with a reset, which can destroy ours unread.
            with suppress(OSError):  # it has reset already
                self._transport.write_eof()
        else:
            self._transport.close()


def _frame(kind: int, data: bytes) -> bytes:
    if len(data) < 126:
        return struct.pack("!BB", _FINAL | kind, len(data)) + data
    if len(data) < 1 << 16:
        return struct.pack("!BBH", _FINAL | kind, 126, len(data)) + data
    return struct.pack("!BBQ", _FINAL | kind, 127, len(data)) + data
