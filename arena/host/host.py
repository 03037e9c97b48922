"""The parts of the host, put together."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable
from functools import partial
from typing import Any, cast

from arena import link
from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.reception import Peer, Port, Reception
from arena.host.addresses import LOOPBACK
from arena.host.audience import Audience
from arena.host.connection import Connection
from arena.host.floor import Floor
from arena.host.gate import Gate
from arena.host.listeners import Factory, Listener
from arena.host.network import Network
from arena.host.options import HostOptions
from arena.host.screen import Screen
from arena.host.settings import read_settings, respell_flags
from arena.host.showcase import Showcase
from arena.host.site import Site
from arena.host.table import Pace
from arena.host.venue import GameVenue

_LAST_PORT = 65535
_LEVEL_CHECK_SECONDS = 0.5
_FAREWELL_SECONDS = 0.1


class Host:
    def __init__(self, options: HostOptions, games: Iterable[AnyGame], secret: str) -> None:
        self.options = options
        self.pace = Pace(options.speed, options.lockstep, options.deadline)
        self.quitting = asyncio.Event()
        self.audience = Audience(self, secret)
        self.floor: Floor = Floor(self.changed)
        self.network = Network(self._moved(link.WEB_PORT))
        self._has_window = False
        self._tasks: set[asyncio.Task[None]] = set()
        assignments = [*respell_flags(options.flags), *options.settings]
        self.venues = {game.name: GameVenue(self, game, read_settings(game, assignments)) for game in games}
        self.showcases = {name: Showcase(venue) for name, venue in self.venues.items()}
        for name, venue in self.venues.items():
            doors = {
                self._moved(port.number): self._door(name, port, venue.reception) for port in venue.game.ports
            }
            self.network.listeners[name] = Listener(name, doors)
        self.web = Listener("The browser view", {self.network.web_port: self._site("web", self.network.gate)})
        self.network.listeners["web"] = self.web

    @property
    def attended(self) -> bool:
        return self._has_window or bool(self.audience.organisers)

    def venue(self, game: str) -> GameVenue:
        if game not in self.venues:
            raise Refusal(f"There is no game called {game!r:.40}.")
        return self.venues[game]

    def changed(self) -> None:
        self.audience.changed()

    def refresh_showcases(self) -> None:
        for showcase in self.showcases.values():
            showcase.refresh()

    async def open(self) -> None:
        logging.getLogger("arena").addHandler(self.audience)
        await self.network.open(lan=self.options.lan)
        self._spawn(self._watch_levels())

    async def open_window_port(self) -> int:
        """A port of the window's own, which works whatever else is in use, banned or full."""
        self._has_window = True
        server = await asyncio.get_running_loop().create_server(self._site("window", None), LOOPBACK, 0)
        return int(server.sockets[0].getsockname()[1])

    def switch_lan(self, lan: bool) -> None:
        self._spawn(self.network.open(lan=lan)).add_done_callback(lambda _: self.changed())

    async def close(self) -> None:
        logging.getLogger("arena").removeHandler(self.audience)
        self.quitting.set()
        for venue in self.venues.values():
            for table in venue.tables.values():
                table.stop()
        await asyncio.sleep(0)
        self.audience.send_away("The host has closed.")
        for venue in self.venues.values():
            for server in list(venue.dialled):
                server.close("")
        await self.network.close()
        await asyncio.sleep(_FAREWELL_SECONDS)

    def _moved(self, port: int) -> int:
        moved = port + self.options.port_offset
        if not 0 < moved <= _LAST_PORT:
            raise Refusal(f"--port-offset moves port {port} to {moved}, which is outside 1 to {_LAST_PORT}")
        return moved

    def _door(self, game: str, port: Port, reception: Reception) -> Factory:
        if port.transport == "web":
            return self._site(game, self.network.gate, reception)
        return partial(Connection, game, self.network.gate, reception.connected)

    def _site(self, service: str, gate: Gate | None, reception: Reception | None = None) -> Site:
        def greet(peer: Peer) -> Screen:
            return Screen(self, cast(Connection, peer), service if reception else "")

        return Site(service, gate, greet, reception)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _watch_levels(self) -> None:
        while True:
            await asyncio.sleep(_LEVEL_CHECK_SECONDS)
            for name, showcase in self.showcases.items():
                if showcase.preview.watchers:
                    self.venues[name].reload_levels()
