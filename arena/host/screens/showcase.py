"""What shows a game when nobody is playing it: a demonstration by house bots, and a still of the level."""

import asyncio
import secrets
from typing import Any

from arena.engine.guide import Skill
from arena.engine.match import Match
from arena.engine.players import HouseBot, Person, Player
from arena.engine.reception import Reception
from arena.engine.setup import Level, Setup
from arena.host.channel import Channel
from arena.host.table import Pace, Table
from arena.host.venue import GameVenue

_CAST: tuple[Skill, ...] = ("hard", "medium", "hard", "medium")
_INTERVAL_SECONDS = 1.5


class Showcase:
    """Costs nothing while nobody watches."""

    def __init__(self, venue: GameVenue) -> None:
        self.demo = Channel(f"demo:{venue.game.name}")
        self.preview = Channel(f"preview:{venue.game.name}")
        self._venue = venue
        self._table: Table | None = None
        self._previewed: tuple[Level, str] | None = None

    def refresh(self) -> None:
        if self._table and not self._table.over:
            self._table.pause(not self.demo.watchers)
        elif self.demo.watchers:
            self._begin_demo()
        lobby = self._venue.lobby
        if self.preview.watchers and self._previewed != (lobby.level, lobby.seed):
            self._previewed = lobby.level, lobby.seed
            players = [Person(f"Seat {seat + 1}") for seat in range(_seats(lobby.level))]
            self.preview.open(self._match(lobby.level, lobby.seed or "preview", players))

    def _begin_demo(self) -> None:
        level = self._venue.shelf.level(self._venue.game.default_level)
        players: list[Player] = []
        for seat in range(_seats(level)):
            players.append(HouseBot(_CAST[seat % len(_CAST)], players))
        match = self._match(level, secrets.token_hex(4), players)
        self._table = Table(match, Pace(), Reception(), self._demo_changed, self.demo)

    def _demo_changed(self, table: Table) -> None:
        if table.over:
            asyncio.get_running_loop().call_later(_INTERVAL_SECONDS, self.refresh)

    def _match(self, level: Level, seed: str, players: list[Any]) -> Match[Any, Any, Any]:
        game = self._venue.game
        return Match(game, Setup(level, game.settings_type(), seed, len(players)), players)


def _seats(level: Level) -> int:
    return max(level.seats[0], min(level.seats[-1], len(_CAST)))
