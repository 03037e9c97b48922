"""The link to a host, on a thread of its own so that no frame waits for the network."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from arena import link
from arena.engine.errors import Refusal
from arena.engine.wire import Malformed, read_json
from arena.window.inbox import Dropped, Inbox, News

if TYPE_CHECKING:
    from aiohttp import ClientSession, ClientWebSocketResponse

CONNECT_SECONDS = 5
RETRY_SECONDS = 0.5
FAREWELL_SECONDS = 0.3
HEARTBEAT_SECONDS = 10
MAX_MESSAGE_BYTES = 32 * 1024 * 1024

_decoder: msgspec.json.Decoder[link.ToScreen] = msgspec.json.Decoder(link.ToScreen)


def host_address(typed: str) -> str:
    """HOST:PORT from what a person typed, which may lack the port or be the browser view's address."""
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        host, port = parts.hostname or "", parts.port or link.WEB_PORT
        if host.encode("idna") and " " not in host:
            return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    except ValueError:
        pass
    raise Refusal(f"{typed!r} is not an address; type one like 192.168.1.20 or 192.168.1.20:{link.WEB_PORT}")


class Connection:
    """`locate` gives HOST:PORT and may take its time; what it raises comes out of `received`."""

    def __init__(self, locate: Callable[[], str], hello: link.Hello) -> None:
        self.address = ""
        self._hello = hello
        self._inbox = Inbox()
        self._failure: Exception | None = None
        self._outbox: asyncio.Queue[link.ToHost | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._closed = False
        self._thread = threading.Thread(target=self._run, args=(locate,), name="link", daemon=True)
        self._thread.start()

    def received(self) -> list[News]:
        if self._failure:
            raise self._failure
        return self._inbox.take()

    def send(self, message: link.ToHost) -> None:
        self._post(message)

    def close(self) -> None:
        """What was sent before still goes out."""
        self._closed = True
        self._post(None)
        self._thread.join(FAREWELL_SECONDS)

    def _post(self, message: link.ToHost | None) -> None:
        with suppress(RuntimeError):  # the thread has ended
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

    def _run(self, locate: Callable[[], str]) -> None:
        try:
            self._loop.run_until_complete(self._stay_connected(locate))
        except Exception as error:
            self._failure = error
        finally:
            self._loop.close()

    async def _stay_connected(self, locate: Callable[[], str]) -> None:
        import aiohttp  # slow to import, so it loads here while the host starts

        self.address = locate()
        async with aiohttp.ClientSession() as client:
            while not self._closed:
                try:
                    await self._talk(client)
                    self._inbox.put(Dropped("the host closed the connection"))
                except aiohttp.WSServerHandshakeError as error:
                    self._inbox.put(Dropped(f"it refused the link (HTTP {error.status})"))
                except (aiohttp.ClientError, OSError):
                    self._inbox.put(Dropped("nothing answers there"))
                except Malformed as error:
                    self._inbox.put(link.Goodbye(f"That host speaks another version of Arena: {error}"))
                    return
                if not self._closed:
                    await asyncio.sleep(RETRY_SECONDS)

    async def _talk(self, client: ClientSession) -> None:
        async with asyncio.timeout(CONNECT_SECONDS):
            socket = await client.ws_connect(
                f"ws://{self.address}{link.PATH}", heartbeat=HEARTBEAT_SECONDS, max_msg_size=MAX_MESSAGE_BYTES
            )
        while not self._outbox.empty():  # orders given while the link was down are stale
            self._outbox.get_nowait()
        self._outbox.put_nowait(None if self._closed else self._hello)
        writer = asyncio.create_task(self._write(socket))
        try:
            async for message in socket:
                if isinstance(message.data, str | bytes):
                    self._take(read_json(_decoder, message.data))
        finally:
            writer.cancel()
            await socket.close()

    def _take(self, message: link.ToScreen) -> None:
        if isinstance(message, link.Welcome):
            self._hello = replace(self._hello, ticket=message.ticket)
            if message.role == "watcher":  # its code was wrong, and each try counts against the address
                self._hello = replace(self._hello, code="")
        elif isinstance(message, link.Goodbye):
            self._closed = True
        self._inbox.put(message)

    async def _write(self, socket: ClientWebSocketResponse) -> None:
        with suppress(ConnectionError):  # the reader reports it
            while message := await self._outbox.get():
                if isinstance(message, link.Hello):
                    self._hello = replace(self._hello, code=message.code)  # it outlasts the ticket
                    message = replace(message, device=self._hello.device)
                await socket.send_str(msgspec.json.encode(message).decode())
        await socket.close()
