"""One client's socket, kept from costing anyone else: bounded output, and input a slice at a time."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from arena.engine.clock import Allowance, Clock, Timer
from arena.engine.errors import Refusal
from arena.engine.reception import Peer, Session
from arena.host.net.addresses import is_loopback
from arena.host.net.connections import Connections
from arena.host.net.contact import KnownContact
from arena.host.net.slow_queue import SlowQueue

log = logging.getLogger(__name__)

MAX_BACKLOG = 1 << 20
_HARD_BACKLOG = 4 * MAX_BACKLOG  # for what aiohttp writes by itself
_BEHIND = 64 << 10  # on Windows, this counts a write that is merely under way
_KERNEL_BUFFER = 128 << 10  # left to grow, it would hold minutes of stale states
_READ_SIZE = 4096
_LARGE_READ_SIZE = 32 << 10  # for a bot that has filled the smaller
SLICE = 256
_FEW_LINES = 16
_SHARE_OF_TIME = 0.1
_BURST_SECONDS = 0.2  # past this, its input waits
_COSTLY_SECONDS = 0.001  # past this, its input joins the slow queue
_FLUSH_SECONDS = 2.0
_KEEPALIVE_SECONDS = 20

Greeter = Callable[[Peer], Session]


class Connection(KnownContact, asyncio.BufferedProtocol):
    """A TCP client."""

    def __init__(self, service: str, clock: Clock, limits: Connections | None, greet: Greeter | None) -> None:
        """Only the organiser's own window has no `limits`."""
        super().__init__(service, clock)
        self.own_address = ""
        self.own_port = 0
        self.is_bot = greet is not None
        self.bytes_sent = 0
        # Says who it is before any of its input is read, or at once returns None.
        self.identify: Callable[[Connection], asyncio.Task[None] | None] = lambda _: None
        self._is_held = self._is_queued = False
        self._effort = Allowance(clock, _SHARE_OF_TIME if limits else 1, _BURST_SECONDS)
        self._is_costly = self._has_skipped = False
        self._slow_queue = limits.slow_queue if limits else SlowQueue(clock)
        self._clock, self._limits, self._greet = clock, limits, greet
        self._session: Session | None = None
        # asyncio's own reads each allocate 256 KiB and shrink it, which leaves the heap full of holes.
        self._buffer = bytearray(_READ_SIZE)
        self._unread = bytearray()
        self._abort_timer: Timer | None = None

    @property
    def behind(self) -> bool:
        return self._transport.get_write_buffer_size() > _BEHIND

    @property
    def has_backlog(self) -> bool:
        return bool(self._unread)

    @property
    def is_local(self) -> bool:
        return is_loopback(self.address) or self.address == self.own_address

    def send(self, data: bytes) -> None:
        if self.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > MAX_BACKLOG:
            self.pause_writing()
        else:
            self.put(data)

    def send_state(self, data: bytes) -> None:
        if self.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() <= _BEHIND:
            self.put(data)
        elif self.is_bot and not self._has_skipped:
            self._has_skipped = True
            self.note("reads too slowly, so it skips states")

    def close(self, reason: str, code: int = 1008) -> None:
        if not self.closed:
            if reason and self._may_log():
                self._warn(f"disconnected: {reason}")
            self.was_sent_away = bool(reason)
            self._end_session(reason)
            self._say_goodbye(reason, code)
            self._abort_timer = self._clock.later(_FLUSH_SECONDS, self._transport.abort)

    def allow_silence(self) -> None:
        """It has come to watch. A bot that has joined needs no such leave."""
        if self._limits:
            self._limits.allow_silence(self)

    def hold_input(self) -> None:
        self._is_held = True

    def release_input(self) -> None:
        self._is_held = False
        self._queue_up()

    def begin(self, greet: Greeter) -> None:
        try:
            self._session = greet(self)
        except Exception as error:
            self._fail(error)

    def deliver(self, data: bytes) -> None:
        if self.is_bot:
            self._heard(data, data.count(b"\n") or 1)
        try:
            if self._session:
                self._session.received(data)
        except Exception as error:
            self._fail(error)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.write: Callable[[bytes], None] = self._transport.write  # `arena check` wraps it
        self._transport.set_write_buffer_limits(_HARD_BACKLOG)
        if not (peer := transport.get_extra_info("peername")):
            self.close("")
            return
        self.address, self.port = peer[:2]
        self.own_address, self.own_port = transport.get_extra_info("sockname")[:2]
        _tune(transport.get_extra_info("socket"))
        try:
            if self._limits:
                self._limits.add(self)
        except Refusal as refusal:
            self.close(str(refusal))
            return
        if identified := self.identify(self):
            self.hold_input()
            identified.add_done_callback(self._open_late)
        else:
            self._open()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self.closed:
            return
        data = bytes(self._buffer[:nbytes])
        if nbytes == _READ_SIZE == len(self._buffer) and self.bot:
            self._buffer = bytearray(_LARGE_READ_SIZE)
        if not (self._unread or self._is_held or self._is_costly) and len(data) <= SLICE:
            self._work(data)
            return
        self._transport.pause_reading()
        self._unread += data
        self._queue_up()

    def pause_writing(self) -> None:
        self.close("it stopped reading, and fell too far behind")
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and self._session and self._may_log():
            log.info("%s: the connection broke: %s", self._title, exc)
        self._end_session(f"its connection broke: {exc}" if exc else "it closed its connection")
        if self._abort_timer:
            self._abort_timer.cancel()
        if self._limits:
            self._limits.remove(self)

    def _open_late(self, _: asyncio.Task[None]) -> None:
        if not self.closed:
            self._open()
        self.release_input()

    def _open(self) -> None:
        if self._greet:
            self.begin(self._greet)

    def _next_slice(self) -> int:
        """On to a line's end: the cost is in the number of lines, and a drawing must delay no command."""
        if self._unread.count(b"\n") <= _FEW_LINES:
            return len(self._unread)
        return self._unread.find(b"\n", SLICE - 1) + 1 or len(self._unread)

    def _consume(self, data: bytes) -> None:
        self.deliver(data)

    def put(self, data: bytes) -> None:
        """Write one message, whatever the backlog."""
        self.write(self._frame(data))
        self.bytes_sent += len(data)
        if self.is_bot:
            self._trace("sent", data)

    def _frame(self, data: bytes) -> bytes:
        return data

    def _say_goodbye(self, reason: str, code: int) -> None:
        self._transport.close()

    def _work(self, data: bytes) -> None:
        began = self.now()
        self._consume(data)
        self._charge(began)

    def _charge(self, began: float) -> None:
        took = self.now() - began
        self._is_costly = self._effort.spend(took) > _COSTLY_SECONDS
        if self._is_costly:
            self._slow_queue.effort.spend(took)

    def _queue_up(self, after: float = 0.0) -> None:
        if self._unread and not (self._is_held or self._is_queued):
            self._is_queued = True
            self._slow_queue.join(self._work_off, after)

    def _work_off(self) -> None:
        self._is_queued = False
        if self.closed:
            self._unread.clear()
        elif wait := self._effort.wait:
            self.note("floods the host, so its input is read slowly")
            self._queue_up(wait)
        elif not self._is_held:
            data = bytes(self._unread[: self._next_slice()])
            del self._unread[: len(data)]
            self._work(data)
            if self._unread:
                self._queue_up()
            else:
                self._transport.resume_reading()

    def _may_log(self) -> bool:
        return self._limits is None or self._limits.farewells.take()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("%s: a fault while serving %s", self.service, self.address, exc_info=error)
        self.close(str(error))

    def _end_session(self, why: str) -> None:
        self._lost(why)
        self._clock.soon(self._tell_session)

    def _tell_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.closed()


def _tune(client: socket.socket) -> None:
    with suppress(OSError):  # it may be gone already
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _KEEPALIVE_SECONDS)
