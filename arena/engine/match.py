"""A world and its players, one tick at a time."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from itertools import count
from math import inf
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from arena.engine.contestant import Contestant, Kind
from arena.engine.game import AnyGame
from arena.engine.setup import LevelT, SettingsT, Setup
from arena.engine.text import distinct_names
from arena.engine.world import CommandT, Event, Outcome, SnapshotT, World, ranks

EARLY_SECONDS = 1.0  # whoever goes within this much play has not really played
FORFEIT = "Forfeit: "  # and then the cause

_player_ids = count(1)


class Player(ABC):
    """Whoever fills a seat. A world never learns which kind it is."""

    kind: ClassVar[Kind]

    def __init__(self, name: str) -> None:
        self.id = next(_player_ids)
        self.name = name  # what it calls itself, which is only a claim
        self.contestant = Contestant("", name, self.kind)  # until a roster says who it is
        self.look: int | None = None  # its own, where it keeps one from match to match
        self.has_sat = False
        self.is_admitted = False  # to a lobby or a tournament, after which no lock keeps it out
        self.present = True  # False while a seat is kept for someone whose connection dropped
        self.match: AnyMatch | None = None
        self.seat = 0

    def sit(self, match: AnyMatch, seat: int) -> None:
        self.match, self.seat, self.has_sat = match, seat, True

    def think(self, match: AnyMatch) -> None:  # noqa: B027
        """Look at the tick just played. Runs after it was sent, so that thought delays nobody's state."""

    @abstractmethod
    def commands(self, match: AnyMatch) -> Sequence[Any]:
        """Hand over the commands for the coming tick."""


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
    def __init__(
        self,
        game: AnyGame,
        setup: Setup[LevelT, SettingsT],
        players: Sequence[Player],
        labels: Sequence[str] = (),
    ) -> None:
        """`labels` are what the first seats are called, in place of their contestants' names."""
        self.game = game
        self.setup = setup
        self.players = list(players)  # by seat, with those who have left
        self.world: World[SnapshotT, Any] = game.world(setup)
        self.ticks = 0  # played so far
        self.paused = False
        self.lockstep = False
        self.predicts = False  # it is flat out, and waits for no bot longer than real time would
        self.forfeits: dict[int, str] = {}  # by seat, the reason that its outcome gets
        self.gone_at: dict[int, int] = {}  # by seat, the tick at which its player was last there
        self.script: Iterator[Turn[Any]] | None = None  # recorded turns, which overrule the players
        self.on_tick: Callable[[Turn[Any]], None] | None = None
        self._leaving: list[int] = []
        self._snapshot: SnapshotT | None = None
        for seat, player in enumerate(players):
            player.sit(self, seat)
        self._labels = labels
        self.name_seats()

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
    def winner(self) -> Player | None:
        """The one who has won outright, if any."""
        first = [
            player for player, each in zip(self.players, self.result or [], strict=False) if each.rank == 1
        ]
        return first[0] if len(first) == 1 else None

    @property
    def waits_for_answers(self) -> bool:
        return self.lockstep or self.predicts or self.setup.settings.waits_for_answers

    @property
    def state_hash(self) -> str:
        return sha256(msgspec.msgpack.encode((self.ticks, self.snapshot, self.result))).hexdigest()[:16]

    @property
    def early_leavers(self) -> set[int]:
        tick_seconds = self.setup.settings.tick_seconds
        return {seat for seat, tick in self.gone_at.items() if tick * tick_seconds < EARLY_SECONDS}

    @property
    def was_abandoned(self) -> bool:
        """Whether those who left early took the contest with them."""
        early = self.early_leavers
        stayed = [player for seat, player in enumerate(self.players) if seat not in early]
        return bool(early) and (len(stayed) < 2 or all(player.kind == "house" for player in stayed))

    def name_seats(self) -> None:
        """Catch up with the roster. Who has a seat is settled at the first tick; only its name can change."""
        if not self.ticks or self.setup.level.endless:
            self.contestants = [player.contestant for player in self.players]
        unlabelled = self.contestants[len(self._labels) :]
        self.names = distinct_names([*self._labels, *(contestant.name for contestant in unlabelled)])

    def seated(self, kind: type[PlayerT]) -> Iterator[PlayerT]:
        """The players of one class who have not left, in seat order."""
        return (player for player in self.players if player.match is self and isinstance(player, kind))

    def forfeit(self, seat: int, cause: str) -> None:
        self.forfeits[seat] = f"{FORFEIT}{cause}"

    def leave(self, player: Player) -> None:
        player.match = None
        self._leaving.append(player.seat)
        if self.world.result is None:
            self.gone_at.setdefault(player.seat, self.ticks)

    def join(self, player: Player) -> None:
        """Seat one more player on an endless level."""
        while self._leaving:
            self.world.leave(self._leaving.pop(0))
        free = (seat for seat, earlier in enumerate(self.players) if earlier.match is not self)
        seat = next(free, len(self.players))
        self.players[seat : seat + 1] = [player]
        self.world.join(seat)
        player.sit(self, seat)
        self.name_seats()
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
