"""Bots that are HTTP servers, which the host calls."""

import asyncio
import socket
from collections.abc import Callable

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.host.net.contact import BYTES_KEPT, KnownContact

MAX_REPLY_BYTES = 2 << 20
MAX_REPLY_PIECES = 2000
REPLY_SECONDS = 5.0
_REST_SECONDS = 0.5
_READ_BUFFER = 32 << 10


class _Excess(Refusal):
    pass


class _Reply(aiohttp.ClientResponse):
    """Hand-written servers often answer HEAD with a body, which no public option allows for."""

    async def start(self, connection: Connection) -> aiohttp.ClientResponse:
        if self.method == "HEAD" and connection.protocol is not None:
            connection.protocol.set_response_params()
        return await super().start(connection)


def _acknowledge(reply: aiohttp.ClientResponse) -> None:
    """Nagle's algorithm holds a body back until its headers are acknowledged, and Linux would wait 40 ms."""
    transport = reply.connection and reply.connection.transport
    if transport and not transport.is_closing() and hasattr(socket, "TCP_QUICKACK"):
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)


class DialledServer(KnownContact):
    def __init__(self, service: str, clock: Clock, address: str, port: int, patience: float | None) -> None:
        super().__init__(service, clock, address, port)
        self._url = URL.build(scheme="http", host=address, port=port)
        self._calls: set[asyncio.Task[None]] = set()
        self._failure = ""  # of the last call
        self._has_answered = False
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(socket_factory=_small_socket),
            timeout=aiohttp.ClientTimeout(total=patience),
            cookie_jar=aiohttp.DummyCookieJar(),
            response_class=_Reply,
            auto_decompress=False,
            skip_auto_headers=["Accept-Encoding"],
        )

    def call(self, method: str, path: str, body: bytes | None, done: Callable[[bytes | None], None]) -> None:
        if not self.closed:
            self._keep(asyncio.create_task(self._call(method, path, body, done)))

    def close(self, reason: str, code: int = 0) -> None:
        if not self.closed:
            self._lost(reason)
            if reason:
                self._warn(f"no longer called: {reason}")
            for call in self._calls:
                call.cancel()
            self._keep(asyncio.create_task(self._http.close()))

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._calls, return_exceptions=True)

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._calls.add(task)
        task.add_done_callback(self._calls.discard)

    async def _call(
        self, method: str, path: str, body: bytes | None, done: Callable[[bytes | None], None]
    ) -> None:
        self._trace("sent", f"{method} {path} ".encode() + (body or b"")[:BYTES_KEPT])
        try:
            reply = await self._fetch(method, path, body)
            if method != "HEAD":
                self._heard(reply, 1)
            if self.launch and not self._has_answered:
                self.problems.clear()
            self._failure, self._has_answered = "", True
        except (aiohttp.ClientError, TimeoutError, Refusal) as error:
            failure = f"{method} {path} failed: {_cause(error)}"
            if self.launch and not self._has_answered:  # it may register first, and listen later
                self.problems.append(failure)
            elif failure != self._failure:  # a server that has gone fails on every tick
                self.note(failure)
            self._failure = failure
            reply = None
            if isinstance(error, _Excess):  # else it would be called again at once, and take all the time
                await asyncio.sleep(_REST_SECONDS)
        done(reply)

    async def _fetch(self, method: str, path: str, body: bytes | None) -> bytes:
        data = body and aiohttp.BytesPayload(body, content_type="application/json")
        async with self._http.request(
            method, self._url.with_path(path), data=data, allow_redirects=False
        ) as reply:
            if reply.status // 100 != 2:
                raise Refusal(f"the status is {reply.status}, not 2xx")
            if method == "HEAD" or reply.content.at_eof():  # aiohttp's empty body has endless chunks
                return b""
            _acknowledge(reply)
            content, pieces = bytearray(), 0
            async for piece, _ in reply.content.iter_chunks():
                content += piece
                pieces += 1
                if pieces > MAX_REPLY_PIECES:
                    raise _Excess(f"the reply comes in more than {MAX_REPLY_PIECES} pieces; buffer it")
                if len(content) > MAX_REPLY_BYTES:
                    raise _Excess(f"the reply is longer than {MAX_REPLY_BYTES >> 20} MiB")
            return bytes(content)


def _cause(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorError):
        return "nothing answers at its address"
    return str(error) or "no reply in time"


def _small_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """aiohttp parses all that one read brings before anything else can run."""
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _READ_BUFFER)
    return made
