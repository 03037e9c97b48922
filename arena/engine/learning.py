"""A game as numbers: what a policy sees, what it can do, and what it is rewarded for."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from arena.engine.world import CommandT

ViewT = TypeVar("ViewT")

Observation = NDArray[np.float32]
Scales = Mapping[str, float]  # each feature's name, and the size of a large value of it


class Codec(ABC, Generic[ViewT, CommandT]):
    """One seat's translator for one match. It gets only views, so a socket bot can use it as it is."""

    scales: Scales

    def __init__(self) -> None:
        self._scales = np.array(list(self.scales.values()), np.float32)
        self._readings = np.zeros_like(self._scales)
        # Quicker than NumPy's own conversion.
        self._store = partial(struct.Struct(f"{len(self.scales)}f").pack_into, self._readings.data, 0)

    def observe(self, view: ViewT) -> Observation:
        """Call this once for each view. Every value is from -1 to 1: tanh(reading / scale)."""
        self._store(*self.read(view))
        observation: Observation = self._readings / self._scales
        np.tanh(observation, observation)
        return observation

    @abstractmethod
    def read(self, view: ViewT) -> Sequence[float]:
        """A reading for each of `scales`, in the game's own units."""

    @abstractmethod
    def commands(self, view: ViewT, action: Any) -> Sequence[CommandT]:
        """The answer to the view that was observed last."""


@dataclass(frozen=True, kw_only=True)
class Learning:
    codec: type[Codec[Any, Any]]
    actions: tuple[str, ...]  # an action is the index of one
    continuous: bool = False  # an action is instead an array with a value from -1 to 1 for each
    # (world, its snapshot, seat) -> how well the seat is doing. A step's reward is the change in this.
    merit: Callable[[Any, Any, int], float]
    respawns: bool = False  # a seat that is out comes back
    needs_rivals: Callable[[Any], bool] = lambda level: True

    @property
    def action_form(self) -> str:
        count = len(self.actions)
        return f"{count} numbers from -1 to 1" if self.continuous else f"a whole number from 0 to {count - 1}"


def numbered(thing: str, count: int, scales: Scales) -> dict[str, float]:
    """The features of several things of one kind, as `slots` reads them."""
    each = {"present": 1.0, **scales}
    return {f"{thing}{n}.{name}": scale for n in range(count) for name, scale in each.items()}


def slots(things: Sequence[Sequence[float]], count: int, scales: Scales) -> list[float]:
    """The readings of the first few things, with zeros for those that are not there."""
    readings = [reading for thing in things[:count] for reading in (1.0, *thing)]
    return readings + [0.0] * (count * (1 + len(scales)) - len(readings))


def lead(scores: Sequence[float], seat: int) -> float:
    """A seat's score, less the mean of its rivals'."""
    own = scores[seat]
    return own - (sum(scores) - own) / max(1, len(scores) - 1)
