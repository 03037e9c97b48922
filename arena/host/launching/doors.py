"""Tells which connection is which launched bot, so that no name that a bot sends can mislead.

Each launch is told a port of its own. One that may ignore it is known by the process that holds its socket.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from arena.host.net.addresses import LOOPBACK, loopback_addresses
from arena.host.net.gate import is_loopback
from arena.host.net.listeners import Door, Listener

if TYPE_CHECKING:
    from arena.host.host import Host
    from arena.host.launching.launch import Launch
    from arena.host.net.connection import Connection
    from arena.host.venue import GameVenue


class Doors:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._hard_coded: list[Launch] = []
        self._classic_ports: dict[GameVenue, Listener] = {}

    def open_own(self, launch: Launch) -> Door:
        accept = self._host.door(launch.venue, launch.venue.game.ports[0])
        return Door(lambda: launch.claim(accept()), LOOPBACK)

    @asynccontextmanager
    async def expecting(self, launch: Launch) -> AsyncIterator[None]:
        """Listen for it on the game's classic port too, if its port may be hard-coded."""
        venue = launch.venue
        if launch.folder.shares_machine:
            yield
            return
        self._hard_coded.append(launch)
        try:
            if self._host.options.port_offset and venue not in self._classic_ports:
                classic = self._classic_ports[venue] = self._host.listener(venue, offset=0)
                await classic.listen(await asyncio.to_thread(loopback_addresses))
            yield
        finally:
            self._hard_coded.remove(launch)
            if venue in self._classic_ports and not self._expected(venue.game.name):
                await self._classic_ports.pop(venue).close()

    def hint(self, launch: Launch) -> str:
        listener = (
            self._classic_ports.get(launch.venue) or self._host.network.listeners[launch.venue.game.name]
        )
        is_taken = listener.problem and not launch.folder.shares_machine
        return f" (port {listener.ports[0]} is another program's)" if is_taken else ""

    def identify(self, connection: Connection) -> asyncio.Task[None] | None:
        async def search() -> None:
            for launch in expected:
                if await launch.has(connection):
                    launch.claim(connection)
                    return

        expected = self._expected(connection.service)
        is_local = is_loopback(connection.address) or connection.address == connection.own_address
        return self._host.spawn(search()) if expected and is_local and not connection.launch else None

    def _expected(self, game: str) -> list[Launch]:
        return [launch for launch in self._hard_coded if launch.venue.game.name == game]
