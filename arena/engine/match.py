"""A world and its players, one tick at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from math import inf
from typing import Any, Generic, TypeVar

import msgspec

from arena.engine.game import AnyGame
from arena.engine.players import Player
from arena.engine.setup import LevelT, SettingsT, Setup
from arena.engine.world import CommandT, Event, Outcome, SnapshotT, World, ranks

PlayerT = TypeVar("PlayerT", bound=Player)


class Turn(msgspec.Struct, Generic[CommandT], frozen=True, array_like=True):
    """All that goes into one tick."""

    commands: Sequence[Sequence[CommandT]]  # by seat
    leavers: Sequence[int]


def play_turn(world: World[Any, CommandT], turn: Turn[CommandT]) -> None:
    world.events = []
    for seat in turn.leavers:
        world.leave(seat)
    world.step(turn.commands)


class Match(Generic[LevelT, SettingsT, SnapshotT]):
    def __init__(self, game: AnyGame, setup: Setup[LevelT, SettingsT], players: Sequence[Player]) -> None:
        self.game = game
        self.setup = setup
        self.players = list(players)  # by seat, with those who have left
        self.world: World[SnapshotT, Any] = game.world(setup)
        self.ticks = 0  # played so far
        self.paused = False
        self.lockstep = False
        self.forfeits: dict[int, str] = {}  # why, by seat
        self.script: Iterator[Turn[Any]] | None = None  # recorded turns, which overrule the players
        self.on_tick: Callable[[Turn[Any]], None] | None = None
        self._leaving: list[int] = []
        self._snapshot: SnapshotT | None = None
        for seat, player in enumerate(players):
            player.sit(self, seat)

    @property
    def snapshot(self) -> SnapshotT:
        """Taken once a tick, and only if wanted. In Python 3.11, `cached_property` costs more than that."""
        if self._snapshot is None:
            self._snapshot = self.world.snapshot()
        return self._snapshot

    @property
    def events(self) -> list[Event]:
        """Those of the tick just played."""
        return self.world.events

    @property
    def result(self) -> list[Outcome] | None:
        """The world's, with those who forfeited put last."""
        outcomes = self.world.result
        if outcomes is None or not self.forfeits:
            return outcomes
        merits = [(-inf if seat in self.forfeits else -each.rank,) for seat, each in enumerate(outcomes)]
        return [
            Outcome(rank, outcome.score, self.forfeits.get(seat, outcome.reason))
            for seat, (rank, outcome) in enumerate(zip(ranks(merits), outcomes, strict=True))
        ]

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
        while self._leaving:
            self.world.leave(self._leaving.pop(0))
        free = (seat for seat, earlier in enumerate(self.players) if earlier.match is not self)
        seat = next(free, len(self.players))
        self.players[seat : seat + 1] = [player]
        self.world.join(seat)
        player.sit(self, seat)
        self._snapshot = None

    def step(self) -> None:
        commands = []
        for player in self.players:  # before Python 3.12, a comprehension costs a call
            commands.append(player.commands(self) if player.match is self else ())
        turn, self._leaving = Turn(commands, self._leaving), []
        if self.script:
            turn = next(self.script, turn)
        self._turn = turn
        play_turn(self.world, turn)
        self.ticks += 1
        self._snapshot = None

    def think(self) -> None:
        """The rest of a tick's work, which can wait until its states have been sent."""
        if self.on_tick:
            self.on_tick(self._turn)
        if self.world.result is not None:
            return
        for player in self.players:
            if player.match is self:
                player.think(self)

    def play_out(self) -> list[Outcome]:
        """Play to the end without a clock."""
        while self.result is None:
            self.step()
            self.think()
        return self.result


AnyMatch = Match[Any, Any, Any]
