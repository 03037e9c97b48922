"""Where the host listens, and the one switch that opens it to the LAN."""

import asyncio
import logging
from contextlib import AsyncExitStack
from weakref import WeakSet

from yarl import URL

from arena.engine.clock import Clock
from arena.host.net.addresses import LOOPBACK, lan_addresses, loopback_addresses
from arena.host.net.connections import Connections
from arena.host.net.contact import requesting
from arena.host.net.dial import REPLY_SECONDS, DialledServer
from arena.host.net.listeners import Listener

log = logging.getLogger(__name__)

# Not "::": an IPv6 address may be reachable from the internet, and one PC can have any number of them.
_EVERYWHERE = ["0.0.0.0", "::1"]
_FAREWELL_SECONDS = 0.2  # for what was sent to leave


class Network:
    def __init__(self, web_port: int, clock: Clock) -> None:
        self.connections = Connections(clock)
        self.dialled: WeakSet[DialledServer] = WeakSet()
        self._clock = clock
        self.listeners: dict[str, Listener] = {}
        self.web_port = web_port
        self.lan = False
        self.address = LOOPBACK
        self._announcement = AsyncExitStack()
        self._switching = asyncio.Lock()

    @property
    def problems(self) -> list[str]:
        return [listener.problem for listener in self.listeners.values() if listener.problem]

    def page_url(self, address: str, **query: str) -> str:
        return str(URL.build(scheme="http", host=address, port=self.web_port, path="/", query=query))

    def dial(self, game: str, address: str, port: int, deadline: float) -> DialledServer:
        patience = max(REPLY_SECONDS, deadline) if deadline else None
        server = DialledServer(game, self._clock, address, port, patience)
        if launch := requesting.get():
            launch.claim(server)
        self.dialled.add(server)
        return server

    async def open(self, *, lan: bool) -> None:
        async with self._switching:
            addresses = _EVERYWHERE if lan else await asyncio.to_thread(loopback_addresses)
            for listener in self.listeners.values():
                await listener.listen(addresses)
            self.lan, self.address = lan, LOOPBACK
            if not lan:
                self.connections.shut_out_lan()
            await self._announcement.aclose()
            if lan:
                await self._announce()

    async def close(self) -> None:
        for listener in self.listeners.values():
            await listener.close()
        for contact in [*self.connections.open, *self.dialled]:
            contact.close("", 1001)
        await asyncio.gather(*(server.wait_closed() for server in self.dialled))
        await self._announcement.aclose()
        await self.connections.emptied.until(lambda: not self.connections.open, _FAREWELL_SECONDS)

    async def _announce(self) -> None:
        from arena.host.net.announcement import announced

        addresses = await asyncio.to_thread(lan_addresses)
        if not addresses:
            log.warning("This PC is on no network, so no other can reach it.")
            return
        self.address = addresses[0]
        try:
            await self._announcement.enter_async_context(announced(addresses, self.web_port))
        except OSError as error:
            log.warning("Other PCs must type this one's address, as it cannot announce itself: %s", error)
