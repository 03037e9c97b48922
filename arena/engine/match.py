"""A world and its players, one tick at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, Generic, TypeVar

import msgspec

from arena.engine.game import AnyGame
from arena.engine.players import Player
from arena.engine.setup import LevelT, SettingsT, Setup
from arena.engine.world import Event, Outcome, SnapshotT, World

PlayerT = TypeVar("PlayerT", bound=Player)


class Match(Generic[LevelT, SettingsT, SnapshotT]):
    def __init__(self, game: AnyGame, setup: Setup[LevelT, SettingsT], players: Sequence[Player]) -> None:
        self.game = game
        self.setup = setup
        self.players = list(players)  # by seat, with those who have left
        self.world: World[SnapshotT, Any] = game.world(setup)
        self.ticks = 0  # played so far
        self.paused = False
        self._leaving: list[int] = []
        for seat, player in enumerate(players):
            player.sit(self, seat)

    @cached_property
    def snapshot(self) -> SnapshotT:
        return self.world.snapshot()

    @property
    def events(self) -> list[Event]:
        """Those of the tick just played."""
        return self.world.events

    @property
    def result(self) -> list[Outcome] | None:
        return self.world.result

    @property
    def state_hash(self) -> str:
        return sha256(msgspec.msgpack.encode((self.ticks, self.snapshot, self.result))).hexdigest()[:16]

    def seated(self, kind: type[PlayerT]) -> Iterator[PlayerT]:
        """The players of one class who have not left, in seat order."""
        return (player for player in self.players if player.match is self and isinstance(player, kind))

    def leave(self, player: Player) -> None:
        player.match = None
        self._leaving.append(player.seat)

    def join(self, player: Player) -> None:
        """Seat one more player on an endless level."""
        self._settle_leavers()
        free = (seat for seat, earlier in enumerate(self.players) if earlier.match is not self)
        seat = next(free, len(self.players))
        self.players[seat : seat + 1] = [player]
        self.world.join(seat)
        player.sit(self, seat)
        self.__dict__.pop("snapshot", None)

    def step(self) -> None:
        commands = [player.commands(self) if player.match is self else () for player in self.players]
        self.world.events = []
        self._settle_leavers()
        self.world.step(commands)
        self.ticks += 1
        self.__dict__.pop("snapshot", None)

    def think(self) -> None:
        for player in self.players:
            if player.match is self:
                player.think(self)

    def play_out(self) -> list[Outcome]:
        """Play to the end without a clock."""
        self.step()
        while self.result is None:
            self.think()
            self.step()
        return self.result

    def _settle_leavers(self) -> None:
        while self._leaving:
            self.world.leave(self._leaving.pop(0))


AnyMatch = Match[Any, Any, Any]
