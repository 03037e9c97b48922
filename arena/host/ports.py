"""What each port leads to, and which connection is which launched bot, whatever name it sends.

Each launch is told a port of its own. One that may ignore it is known by the process that holds its socket.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, cast

from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.engine.game import Port
from arena.engine.reception import Reception, Session
from arena.host.game_host import GameHost
from arena.host.net.addresses import LOOPBACK, loopback_addresses
from arena.host.net.connection import Connection
from arena.host.net.listeners import Listener, ListeningSocket
from arena.host.net.network import Network
from arena.host.net.site import Site
from arena.host.waiting import Tasks

_LAST_PORT = 65535

Claimer = Callable[[Connection], Awaitable[bool]]  # whether the connection was its launch's


def moved(port: int, offset: int) -> int:
    if not 0 < port + offset <= _LAST_PORT:
        raise Refusal(
            f"--port-offset moves port {port} to {port + offset}, which is outside 1 to {_LAST_PORT}"
        )
    return port + offset


class Ports:
    def __init__(
        self, network: Network, clock: Clock, tasks: Tasks, greet_screen: Callable[[Connection, str], Session]
    ) -> None:
        self._network, self._clock, self._tasks, self._greet_screen = network, clock, tasks, greet_screen
        self._claimers: dict[str, list[Claimer]] = defaultdict(list)  # by game
        self._classic: dict[str, Listener] = {}

    def site(self, service: str, reception: Reception[Any] | None = None, *, limited: bool = True) -> Site:
        home, limits = service if reception else "", self._network.connections if limited else None
        return Site(
            service,
            self._clock,
            limits,
            lambda peer: self._greet_screen(cast(Connection, peer), home),
            reception,
        )

    def listener(self, host: GameHost, offset: int) -> Listener:
        ports = host.game.ports
        return Listener(
            host.game.name, {moved(port.number, offset): self._acceptor(host, port) for port in ports}
        )

    def open_own(self, host: GameHost, claim: Callable[[Connection], None]) -> ListeningSocket:
        accept = self._acceptor(host, host.game.ports[0])

        def accept_and_claim() -> Connection:
            claim(connection := accept())
            return connection

        return ListeningSocket(accept_and_claim, LOOPBACK)

    @asynccontextmanager
    async def expecting(self, host: GameHost, claimer: Claimer) -> AsyncIterator[Listener]:
        """For a bot whose port may be hard-coded: what listens on the game's classic one."""
        name, usual = host.game.name, self._network.listeners[host.game.name]
        self._claimers[name].append(claimer)
        try:
            if usual.ports[0] != host.game.ports[0].number and name not in self._classic:
                classic = self._classic[name] = self.listener(host, offset=0)
                await classic.listen(await asyncio.to_thread(loopback_addresses))
            yield self._classic.get(name, usual)
        finally:
            self._claimers[name].remove(claimer)
            if name in self._classic and not self._claimers[name]:
                await self._classic.pop(name).close()

    def _acceptor(self, host: GameHost, port: Port) -> Callable[[], Connection]:
        name, reception, limits = host.game.name, host.reception, self._network.connections
        site = self.site(name, reception) if port.transport == "web" else None

        def accept() -> Connection:
            connection = site() if site else Connection(name, self._clock, limits, reception.connected)
            connection.identify = self._identify
            return connection

        return accept

    def _identify(self, connection: Connection) -> asyncio.Task[None] | None:
        async def search() -> None:
            for claimer in claimers:
                if await claimer(connection):
                    return

        claimers = list(self._claimers[connection.service])
        is_wanted = claimers and connection.is_local and not connection.launch
        return self._tasks.spawn(search()) if is_wanted else None
