"""The parts of the host, put together. Each is given those that it uses, and none is given this."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from arena import link
from arena.engine.clock import Clock
from arena.engine.game import AnyGame
from arena.engine.request import Pace
from arena.host.folders import BotFolders
from arena.host.game_host import GameHost, Games
from arena.host.launching.launcher import Launcher
from arena.host.matches import Matches
from arena.host.net.addresses import LOOPBACK
from arena.host.net.connection import Connection
from arena.host.net.listeners import Listener, ListeningSocket
from arena.host.net.network import Network
from arena.host.options import HostOptions
from arena.host.party.bots import Bots
from arena.host.party.parties import Parties
from arena.host.party.people import People
from arena.host.party.turn import Turns
from arena.host.ports import Ports, moved
from arena.host.screens.access import Access
from arena.host.screens.demos import Demo
from arena.host.screens.league_orders import LeagueOrders
from arena.host.screens.overview import Overviews
from arena.host.screens.play_orders import PlayOrders
from arena.host.screens.replay_orders import ReplayOrders
from arena.host.screens.screen import Handlers, Screen, Topic
from arena.host.screens.screens import Screens
from arena.host.screens.seats import Seats
from arena.host.screens.session import ScreenSession
from arena.host.screens.workshop_orders import WorkshopOrders
from arena.host.storage import Storage
from arena.host.tournament.runner import TournamentRunner
from arena.host.tournament.tournaments import Tournaments
from arena.host.waiting import Changes, Tasks
from arena.league.own_looks import OwnLooks
from arena.league.recorder import replays_dir
from arena.league.roster import Roster
from arena.link.big_screen import BigScreen
from arena.link.wording import worded_tournament
from arena.store.settings import respell_flags

_FILE_CHECK_SECONDS = 0.4


class Host:
    def __init__(self, options: HostOptions, rules: Iterable[AnyGame], secret: str, clock: Clock) -> None:
        options = self.options = replace(options, settings=(*respell_flags(options.flags), *options.settings))
        self.quitting = asyncio.Event()
        self.access = Access(secret, clock)
        changes, tasks = self._changes, self._tasks = Changes(), Tasks()
        roster = Roster()
        looks = OwnLooks(roster)
        storage = self.storage = Storage(options, roster)
        pace = Pace(options.speed, options.lockstep, options.deadline)
        matches = self.matches = Matches(pace, clock, storage, tasks, changes)
        network = self.network = Network(moved(link.WEB_PORT, options.port_offset), clock)
        games = self.games = Games()
        for game in rules:
            games[game.name] = GameHost(
                game, options, clock, roster, matches, network, changes, self.quitting.set
            )
        ports = self._ports = Ports(network, clock, tasks, self._greet_screen)
        network.listeners = {name: ports.listener(host, options.port_offset) for name, host in games.items()}
        network.listeners["web"] = Listener("The browser view", {network.web_port: ports.site("web")})
        launcher = self.launcher = Launcher(roster, ports, matches, tasks)
        folders = self.folders = BotFolders(options.data_dir, games, changes)
        tournaments = self.tournaments = Tournaments(
            games,
            roster,
            storage,
            lambda progress, terms, news: TournamentRunner(
                progress, terms, matches, launcher, storage, clock, tasks, news
            ),
        )
        self._demos = {name: Demo(host, matches, clock) for name, host in games.items()}
        big_screen = BigScreen(games, clock, changes.notify)
        screens = self._screens = Screens(clock, self._welcome, self._news)
        people, bots = People(list(games), roster, looks, screens, clock), Bots(games, launcher)
        turns = Turns(games, matches, people, bots, storage, tasks, Changes())
        parties = self.parties = Parties(turns, roster, tournaments, clock)
        self._overviews = Overviews(
            games,
            matches,
            launcher,
            network,
            folders,
            tournaments,
            parties,
            big_screen,
            self.access.join_code,
        )
        self._handlers: Handlers = {
            link.Watch: self._watch,
            **Seats(games, roster, looks, tournaments).handlers(),
            **PlayOrders(games, matches, launcher, network, screens).handlers(),
            **parties.handlers(),
            **LeagueOrders(
                games, roster, tournaments, parties, storage, folders, options.settings
            ).handlers(),
            **ReplayOrders(replays_dir(options.data_dir), matches, clock).handlers(),
            **WorkshopOrders(games, matches, launcher, network, folders, options.data_dir, clock).handlers(),
        }
        changes.listeners += [partial(screens.changed, "overview"), self._refresh_demos, parties.follow]
        tournaments.changes.listeners.append(partial(screens.changed, "tournament", "overview"))
        parties.news_changes.listeners.append(partial(screens.changed, "party"))
        parties.show_changes.listeners.append(partial(screens.changed, "overview"))
        screens.changes.listeners += [self._check_attendance, self._refresh_demos, parties.follow]

    async def open(self) -> None:
        logging.getLogger("arena").addHandler(self._screens)
        self._check_attendance()
        await self.storage.open()
        await self.network.open(lan=self.options.lan)
        self._tasks.spawn(self._scan_files())

    def open_window_port(self) -> int:
        """A port of the window's own, which works whatever else is in use, banned or full."""
        self._window_socket = ListeningSocket(self._ports.site("window", limited=False), LOOPBACK)
        return self._window_socket.port

    async def close(self) -> None:
        logging.getLogger("arena").removeHandler(self._screens)
        self.matches.close()
        self.parties.close()
        self.tournaments.close()
        await self._tasks.close()
        self._screens.send_away("The host has closed.")
        await self.network.close()
        await self.storage.close()

    def _greet_screen(self, connection: Connection, home: str) -> ScreenSession:
        return ScreenSession(
            connection, home, self._screens, self.access, self._handlers, self._tasks, self._changes
        )

    def _welcome(self, screen: Screen) -> link.Welcome:
        guides = {name: host.game.guide for name, host in self.games.items()}
        return link.Welcome(
            screen.id, screen.role, screen.ticket, guides, self.options.port_offset, screen.home
        )

    def _news(self, topic: Topic, private: bool) -> link.ToScreen:
        if topic == "overview":
            return self._overviews.overview(private)
        return self.parties.news if topic == "party" else worded_tournament(self.tournaments.news)

    def _watch(self, screen: Screen, watch: link.Watch) -> None:
        channels = [
            self.matches.listed[each].channel for each in watch.matches if each in self.matches.listed
        ]
        channels += [demo.channel for name, demo in self._demos.items() if name in watch.demos]
        channels += [demo.preview for name, demo in self._demos.items() if name == watch.preview]
        for game, _, level in (each.partition("/") for each in watch.stills):
            channels += self._demos[game].still(level) if game in self._demos else []
        screen.watch(channels, watch.detail)
        self._refresh_demos()

    def _refresh_demos(self) -> None:
        for demo in self._demos.values():
            demo.refresh()

    def _check_attendance(self) -> None:
        for host in self.games.values():
            host.set_attended(self.options.is_driven or bool(self._screens.organisers))

    async def _scan_files(self) -> None:
        """Systems' own notices of saved files miss network drives and linked folders."""
        while True:
            await asyncio.sleep(_FILE_CHECK_SECONDS)
            if previewed := [name for name, demo in self._demos.items() if demo.preview.watchers]:
                for name in previewed:
                    self.games[name].reload_levels()
                await self.folders.refresh()
            for bot in list(self.launcher.lobby_bots.values()):
                if not (bot.launch.bot and bot.launch.bot.match):
                    await bot.check_saves()
