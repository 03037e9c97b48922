"""The parts of the host, put together."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, cast

from arena import link
from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.reception import Peer, Port, Reception
from arena.host.archive import Archive
from arena.host.floor import Floor
from arena.host.launching.launcher import Launcher
from arena.host.net.addresses import LOOPBACK
from arena.host.net.connection import Connection
from arena.host.net.gate import Gate
from arena.host.net.listeners import Door, Listener
from arena.host.net.network import Network
from arena.host.net.site import Site
from arena.host.options import HostOptions
from arena.host.screens.audience import Audience
from arena.host.screens.screen import Screen
from arena.host.screens.showcase import Showcase
from arena.host.screens.workshop import folders_by_game
from arena.host.settings import read_settings, respell_flags
from arena.host.table import Pace
from arena.host.tournament.director import Director
from arena.host.venue import GameVenue
from arena.league.results import Progress
from arena.link.workshop import FolderInfo

_LAST_PORT = 65535
_FILE_CHECK_SECONDS = 0.5


class Host:
    def __init__(self, options: HostOptions, games: Iterable[AnyGame], secret: str) -> None:
        self.options = options
        self.pace = Pace(options.speed, options.lockstep, options.deadline)
        self.quitting = asyncio.Event()
        self.audience = Audience(self, secret)
        self.floor: Floor = Floor(self.changed)
        self.network = Network(_moved(link.WEB_PORT, options.port_offset))
        self.archive = Archive(
            options.data_dir, keeps_results=options.keeps_results, keeps_replays=options.keeps_replays
        )
        self.launcher: Launcher = Launcher(self)
        self.director: Director | None = None
        self.is_driven = False  # by a window or a command, which starts the matches
        self._tasks: dict[asyncio.Task[None], bool] = {}
        self.settings = (*respell_flags(options.flags), *options.settings)  # each GAME.KEY=VALUE
        self.venues = {game.name: GameVenue(self, game, read_settings(game, self.settings)) for game in games}
        self.showcases = {name: Showcase(venue) for name, venue in self.venues.items()}
        self.folders: dict[str, list[FolderInfo]] = {name: [] for name in self.venues}
        self.web = Listener("The browser view", {self.network.web_port: self._site("web", self.network.gate)})
        listeners = {name: self.listener(venue, options.port_offset) for name, venue in self.venues.items()}
        self.network.listeners = listeners | {"web": self.web}

    @property
    def attended(self) -> bool:
        return self.is_driven or bool(self.director or self.audience.organisers)

    def venue(self, game: str) -> GameVenue:
        if game not in self.venues:
            raise Refusal(f"There is no game called {game!r:.40}.")
        return self.venues[game]

    def changed(self) -> None:
        self.audience.changed()

    def refresh_showcases(self) -> None:
        for showcase in self.showcases.values():
            showcase.refresh()

    def refresh_folders(self) -> None:
        self._list_folders(self._read_folders())

    async def poll_folders(self) -> None:
        """Off the loop: a party's bot folders take longer to read than a tick can wait."""
        before = self.folders
        folders = await asyncio.to_thread(self._read_folders)
        if self.folders is before:  # else there is later news
            self._list_folders(folders)

    def direct(self, tournament: Progress | None) -> None:
        """Put away any tournament that is open, and run this one."""
        earlier, self.director = self.director, Director(self, tournament) if tournament else None
        if earlier:
            earlier.close()
        self.audience.tournament_changed()

    def listener(self, venue: GameVenue, offset: int) -> Listener:
        doors = {_moved(port.number, offset): self.door(venue, port) for port in venue.game.ports}
        return Listener(venue.game.name, doors)

    def spawn(self, work: Coroutine[Any, Any, None], *, finish: bool = False) -> asyncio.Task[None]:
        """When the host closes, it cancels the work unless told to let it `finish`."""
        task = asyncio.create_task(work)
        self._tasks[task] = finish
        task.add_done_callback(self._tasks.pop)
        return task

    async def open(self) -> None:
        logging.getLogger("arena").addHandler(self.audience)
        await self.network.open(lan=self.options.lan)
        self.spawn(self._watch_files())

    def open_window_port(self) -> int:
        """A port of the window's own, which works whatever else is in use, banned or full."""
        self.is_driven = True
        self._window_door = Door(self._site("window", None), LOOPBACK)
        return self._window_door.port

    def switch_lan(self, lan: bool) -> None:
        self.spawn(self.network.open(lan=lan)).add_done_callback(lambda _: self.changed())

    async def close(self) -> None:
        logging.getLogger("arena").removeHandler(self.audience)
        self.quitting.set()
        self.direct(None)
        for venue in self.venues.values():
            for table in venue.tables.values():
                table.stop()
        for task, finish in self._tasks.items():
            if not (finish or task.cancelling()):
                task.cancel()
        await asyncio.sleep(0)
        while self._tasks:
            await asyncio.wait(list(self._tasks))
        await self.archive.close()
        self.audience.send_away("The host has closed.")
        for venue in self.venues.values():
            for server in list(venue.dialled):
                server.close("")
        await self.network.close()

    def door(self, venue: GameVenue, port: Port) -> Callable[[], Connection]:
        name, gate, reception = venue.game.name, self.network.gate, venue.reception
        site = self._site(name, gate, reception) if port.transport == "web" else None

        def accept() -> Connection:
            connection = site() if site else Connection(name, gate, reception.connected)
            connection.is_wanted, connection.identify = venue.is_wanted, self.launcher.doors.identify
            return connection

        return accept

    def _site(self, service: str, gate: Gate | None, reception: Reception | None = None) -> Site:
        def greet(peer: Peer) -> Screen:
            return Screen(self, cast(Connection, peer), service if reception else "")

        return Site(service, gate, greet, reception)

    async def _watch_files(self) -> None:
        while True:
            await asyncio.sleep(_FILE_CHECK_SECONDS)
            previewed = [name for name, showcase in self.showcases.items() if showcase.preview.watchers]
            for name in previewed:
                self.venues[name].reload_levels()
            if previewed:
                await self.poll_folders()

    def _read_folders(self) -> dict[str, list[FolderInfo]]:
        return folders_by_game(self.options.data_dir, list(self.venues))

    def _list_folders(self, folders: dict[str, list[FolderInfo]]) -> None:
        if folders != self.folders:
            self.folders = folders
            self.changed()


def _moved(port: int, offset: int) -> int:
    if not 0 < port + offset <= _LAST_PORT:
        raise Refusal(
            f"--port-offset moves port {port} to {port + offset}, which is outside 1 to {_LAST_PORT}"
        )
    return port + offset
