"""One game's part of the host: its lobby, its tables and its protocol."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakSet

from yarl import URL

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.lobby import Lobby
from arena.engine.match import AnyMatch, Match
from arena.engine.players import Player, Remote
from arena.engine.reception import Peer, Server, Timer
from arena.engine.setup import Level, Settings, Setup, nth_seed
from arena.engine.text import printable
from arena.host.net.connection import Connection
from arena.host.net.contact import caller
from arena.host.net.dial import REPLY_SECONDS, DialledServer
from arena.host.screens.inspector import timing
from arena.host.shelf import Shelf
from arena.host.table import Pace, Table

if TYPE_CHECKING:
    from arena.host.host import Host

log = logging.getLogger(__name__)

_FRESH_SEEDS = 1_000_000
_MAX_NEWS_LENGTH = 400
_MAX_BOTS_LOGGED = 10


class GameVenue:
    """The `Venue` of `arena.engine.reception`, which documents it."""

    def __init__(self, host: Host, game: AnyGame, settings: Settings) -> None:
        self.game = game
        self.own_settings = self.settings = settings  # a tournament brings others
        self.shelf = Shelf(game, host.options.data_dir)
        level_name = self.shelf.name_of(settings.level)
        self.lobby = Lobby(level_name, self.shelf.level(level_name), self._lobby_changed)
        self.tables: dict[AnyMatch, Table] = {}
        self.dialled: WeakSet[DialledServer] = WeakSet()
        self.start_is_waiting = False  # for launched bots
        self._host = host
        self._loop = asyncio.get_running_loop()
        self._match_numbers = count()
        self._news_is_due = False
        self.reception = game.reception(self)

    @property
    def matches(self) -> Sequence[AnyMatch]:
        return list(self.tables)

    @property
    def attended(self) -> bool:
        return self._host.attended

    def start(self, seed: str = "") -> AnyMatch:
        self.reload_levels()
        table = self.open(self.lobby.take(), self.lobby.level, seed or self.lobby.seed)
        table.from_lobby = True
        self._host.floor.feature(table, only_if_free=True)
        return table.match

    def play(self, players: Sequence[Player], level: str = "") -> AnyMatch:
        return self.open(
            players, self.shelf.level(self.shelf.name_of(level)) if level else self.lobby.level
        ).match

    def join(self, match: AnyMatch, player: Player) -> None:
        match.join(player)
        self.tables[match].channel.open(match)
        self._host.changed()

    def leave(self, player: Player) -> None:
        if player.match in self.tables:
            table = self.tables[player.match]
            table.match.leave(player)
            table.answers.recheck()
            self._host.changed()
        else:
            self.lobby.remove(player)

    def stop(self, match: AnyMatch) -> None:
        if table := self.tables.get(match):
            table.stop()

    def renamed(self) -> None:
        for table in self.tables.values():
            table.answers.recheck()
        self._host.changed()

    def later(self, seconds: float, action: Callable[[], None]) -> Timer:
        return self._loop.call_later(seconds, action)

    def dial(self, address: str, port: int) -> Server:
        pace = self._host.pace
        patience = max(REPLY_SECONDS, pace.deadline) if pace.deadline else None
        server = DialledServer(self.game.name, address, port, patience)
        server.is_wanted = self.is_wanted
        if (asker := caller.get()) and asker.launch:
            server.launch, asker.launch.contact = asker.launch, server
        self.dialled.add(server)
        return server

    def watch_url(self, player: Player, peer: Peer) -> str:
        address, port = cast(Connection, peer).own_address, self._host.network.web_port
        return str(URL.build(scheme="http", host=address, port=port, path="/", query={"player": player.id}))

    def log(self, news: str) -> None:
        log.info("%s: %s", self.game.name, printable(news, _MAX_NEWS_LENGTH))

    def quit(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            try:
                Path(name).write_text(text, encoding="utf-8", newline="\n")
            except OSError as error:
                log.error("%s cannot be written (%s). It would have said:\n%s", name, error.strerror, text)
        self._host.quitting.set()

    def is_wanted(self) -> bool:
        """Whether a tournament is playing this game, and so arranges its matches."""
        director = self._host.director
        return bool(director and self.game.name in director.plan.levels and not director.board.over)

    def choose_level(self, name: str) -> None:
        self.lobby.choose(name, self.shelf.level(name))

    def reload_levels(self) -> None:
        if self.shelf.refresh():
            self._host.changed()
            try:
                self.choose_level(self.lobby.level_name)
            except Refusal as refusal:
                log.warning("%s. The lobby keeps the level as it last loaded.", refusal)

    def _next_seed(self) -> str:
        first = self._host.options.seed
        return nth_seed(first, next(self._match_numbers)) if first else str(secrets.randbelow(_FRESH_SEEDS))

    def open(
        self, players: Sequence[Player], level: Level, seed: str = "", pace: Pace | None = None
    ) -> Table:
        setup: Setup[Any, Any] = Setup(level, self.settings, seed or self._next_seed(), len(players))
        table = Table(
            Match(self.game, setup, players), pace or self._host.pace, self.reception, self._table_changed
        )
        self.tables[table.match] = table
        self._host.floor.add(table)
        self._host.archive.begin(table)
        self.log(f"match {table.id} begins on {level.title}, seed {setup.seed}: {_names(players)}")
        return table

    def _table_changed(self, table: Table) -> None:
        self._host.changed()
        if table.over:
            self._clear(table)

    def _clear(self, table: Table) -> None:
        match = table.match
        del self.tables[match]
        seated = list(match.seated(Player))  # type: ignore[type-abstract]
        for player in seated:
            player.match = None
        # A person keeps a seat for a while after a dropped connection; a bot, only until the match is over.
        staying = [player for player in seated if player.present or not isinstance(player, Remote)]
        self._host.spawn(self._conclude(table), finish=True)
        if table.restarting and not table.ruling and len(staying) in match.setup.level.seats:
            again = self.open(staying, match.setup.level, match.setup.seed)
            again.from_lobby = table.from_lobby
            self._host.floor.feature(again, only_if_free=True)
        elif table.from_lobby or table.restarting:
            self.lobby.admit(staying)
        self._lobby_changed()

    async def _conclude(self, table: Table) -> None:
        try:
            await self._host.archive.conclude(table)
        finally:
            table.concluded.set()
            self._host.floor.retire(table)
        self.log(f"match {table.id} {_ending(table.match)}")
        for bot in table.match.players[:_MAX_BOTS_LOGGED]:
            if isinstance(bot, Remote) and bot.match is None and bot.asked:
                self.log(f"{bot.title} {timing(bot)}")

    def _lobby_changed(self) -> None:
        if not self._news_is_due:
            self._news_is_due = True
            self._loop.call_soon(self._tell_reception)

    def _tell_reception(self) -> None:
        self._news_is_due = False
        if not self._host.quitting.is_set():
            self.reception.lobby_changed()
            self._host.changed()


def _names(players: Sequence[Player]) -> str:
    return ", ".join(printable(player.title) for player in players) or "nobody"


def _ending(match: AnyMatch) -> str:
    if match.result is None:
        return "is stopped"
    winners = [
        player for player, outcome in zip(match.players, match.result, strict=True) if outcome.rank == 1
    ]
    return f"is over after {match.ticks} ticks; first: {_names(winners)}"
