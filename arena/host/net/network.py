"""Where the host listens, and the one switch that opens it to the LAN."""

import asyncio
import logging
from contextlib import AsyncExitStack

from arena.host.net.addresses import LOOPBACK, lan_addresses, loopback_addresses
from arena.host.net.gate import Gate
from arena.host.net.listeners import Listener

log = logging.getLogger(__name__)

# Not "::": an IPv6 address may be reachable from the internet, and one PC can have any number of them.
_EVERYWHERE = ["0.0.0.0", "::1"]
_FAREWELL_CHECKS = 100
_FAREWELL_CHECK_SECONDS = 0.002


class Network:
    def __init__(self, web_port: int) -> None:
        self.gate = Gate()
        self.listeners: dict[str, Listener] = {}
        self.web_port = web_port
        self.lan = False
        self.address = LOOPBACK
        self._announcement = AsyncExitStack()
        self._switching = asyncio.Lock()

    @property
    def problems(self) -> list[str]:
        return [listener.problem for listener in self.listeners.values() if listener.problem]

    async def open(self, *, lan: bool) -> None:
        async with self._switching:
            addresses = _EVERYWHERE if lan else await asyncio.to_thread(loopback_addresses)
            for listener in self.listeners.values():
                await listener.listen(addresses)
            self.lan, self.address = lan, LOOPBACK
            if not lan:
                self.gate.shut_out_lan()
            await self._announcement.aclose()
            if lan:
                await self._announce()

    async def close(self) -> None:
        for listener in self.listeners.values():
            await listener.close()
        for connection in list(self.gate.connections):
            connection.close("", 1001)
        await self._announcement.aclose()
        for _ in range(_FAREWELL_CHECKS):  # time for what was sent to leave
            if self.gate.connections:
                await asyncio.sleep(_FAREWELL_CHECK_SECONDS)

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
