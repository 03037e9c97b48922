"""Finds the players for a tournament's bout."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Any, cast

from arena.engine.errors import Refusal
from arena.engine.guide import Skill
from arena.engine.players import HouseBot, Player, Remote
from arena.host.launching.launch import Launch, launch_of
from arena.host.venue import GameVenue
from arena.league.plan import Entrant, Source
from arena.store.bots import BotFolder, find_bot

if TYPE_CHECKING:
    from arena.host.host import Host

log = logging.getLogger(__name__)


class Lineup:
    """Whoever is absent from one game of a bout forfeits the rest of it too."""

    def __init__(self, host: Host, venue: GameVenue, entrants: list[Entrant], built: set[BotFolder]) -> None:
        self.players: dict[int, Player] = {}
        self.absent: set[int] = set()
        self._host = host
        self._venue = venue
        self._entrants = entrants
        self._built = built
        self._launches = AsyncExitStack()

    def source(self, entrant: int) -> Source:
        return self._entrants[entrant].sources[self._venue.game.name]

    def is_ready(self, entrant: int) -> bool:
        player = self.players.get(entrant)
        return isinstance(player, HouseBot) or bool(
            player and player.present and player in self._venue.lobby.everyone
        )

    async def fetch(self, entrant: int) -> None:
        """Do what the host can to bring the entrant's player to the lobby."""
        source = self.source(entrant)
        if source.kind == "house":
            self.enrol(entrant, HouseBot(cast(Skill, source.value)))
        elif source.kind == "connected":
            self._recall(entrant, source)
        elif source.kind == "folder":
            await self._launch(entrant, source)

    def enrol(self, entrant: int, player: Player) -> None:
        player.label = self._entrants[entrant].name
        self.players[entrant] = player

    async def after_game(self) -> None:
        if self._venue.game.one_connection:
            bots = {entrant: bot for entrant, bot in self.players.items() if isinstance(bot, Remote)}
            self.absent |= {entrant for entrant in bots if not self.is_ready(entrant)}
            self._keep_only(bots)
        else:
            await self.dismiss()

    async def dismiss(self) -> None:
        self._keep_only({})
        await self._launches.aclose()

    def _keep_only(self, kept: Mapping[int, Player]) -> None:
        for player in self.players.values():
            if not isinstance(player, Remote):  # such as a person who was ready for a game that never came
                self._venue.lobby.remove(player)
        self.players = dict(kept)

    def _recall(self, entrant: int, source: Source) -> None:
        for bot in connected_bots(self._host, self._venue):
            taken = any(bot is player for other, player in self.players.items() if other != entrant)
            if (bot.name, bot.contact.address) == (source.value, source.address) and not taken:
                self._venue.reception.recall(bot)
                if bot in self._venue.lobby.everyone:
                    self.enrol(entrant, bot)
                    return

    async def _launch(self, entrant: int, source: Source) -> None:
        try:
            folder = find_bot(source.value, self._venue.game.name, self._host.options.data_dir)
            name = f"{folder.name}-{entrant + 1}"
            launch: Launch = await self._launches.enter_async_context(
                self._host.launcher.visit(self._venue, folder, name)
            )
            if folder not in self._built:
                await launch.build()
                self._built.add(folder)
            self.enrol(entrant, await launch.start())
        except Refusal as refusal:
            log.warning("%s forfeits. %s", self._entrants[entrant].name, refusal)
            self.absent.add(entrant)


def connected_bots(host: Host, venue: GameVenue) -> list[Remote[Any]]:
    """Those that their owners started, wherever their protocol has them waiting or playing."""
    seated = (player for match in venue.matches for player in match.seated(Remote))
    others = (
        each.bot
        for each in host.network.gate.connections
        if each.service == venue.game.name and not each.closed
    )
    bots = dict.fromkeys(
        player for player in (*venue.lobby.everyone, *seated, *others) if isinstance(player, Remote)
    )
    return [bot for bot in bots if bot.present and bot.contact.bot is bot and not launch_of(bot)]
