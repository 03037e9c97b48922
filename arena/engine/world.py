"""The rules of one match: commands in, snapshots and events out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

import pymunk
from msgspec import Struct

SnapshotT = TypeVar("SnapshotT")
CommandT = TypeVar("CommandT")


class Event(Struct, frozen=True, array_like=True, gc=False):
    """Something that happened in one tick, at a place in the game's own units."""

    kind: str
    x: float = 0.0
    y: float = 0.0
    seat: int | None = None
    other: int | None = None  # the second seat involved


class Outcome(Struct, frozen=True):
    rank: int  # 1 is best; equals share a rank
    score: float
    reason: str  # how the score came about, in a few words


def ranks(merits: Sequence[tuple[float, ...]]) -> list[int]:
    """Each seat's rank, where the greatest merit comes first."""
    best_first = sorted(merits, reverse=True)
    return [best_first.index(merit) + 1 for merit in merits]


class World(ABC, Generic[SnapshotT, CommandT]):
    """A function of its setup and the commands of each tick: no clock, no global state, no set order."""

    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.events: list[Event] = []
        self.result: list[Outcome] | None = None

    @abstractmethod
    def step(self, commands: Sequence[Sequence[CommandT]]) -> None:
        """Play one tick, given each seat's commands in order of arrival. Set `result` on the last."""

    @abstractmethod
    def snapshot(self) -> SnapshotT:
        """The state as msgspec can encode it, sharing nothing that a later tick changes."""

    @abstractmethod
    def leave(self, seat: int) -> None:
        """The seat's player is gone for good. Called just before a `step`."""

    def is_out(self, seat: int) -> bool:
        """Whether nothing that the seat sends can matter now, so that its bot may fall silent or go."""
        return False

    def is_sidelined(self, seat: int) -> bool:
        """Whether the seat can only watch, for good or until a next round."""
        return self.is_out(seat)

    def join(self, seat: int) -> None:
        """On an endless level, a player takes a seat that was left, or the next new one."""
        raise NotImplementedError
