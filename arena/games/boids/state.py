"""Snapshots and commands. Whatever there is one of for each boid travels as the bytes of an array."""

from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from arena.engine.crowd import Floats
from arena.games.boids import packing
from arena.games.boids.torus import Points, wrap_angles

MAX_SPEED = 0.01
BOIDS_A_SPAWN = 5

Numbers = NDArray[np.uint16]


class Flock(Struct, frozen=True, weakref=True):
    packed_numbers: bytes  # what each boid is known by in its flock, for life
    packed_boids: bytes
    score: float
    coarse: bool = False  # as a replay stores it

    @property
    def size(self) -> int:
        return len(self.numbers)

    @property
    def numbers(self) -> Numbers:
        return np.frombuffer(self.packed_numbers, np.uint16)

    @property
    def boids(self) -> Floats:
        """A row (x, y, heading, speed) for each."""
        if self.coarse:
            return packing.unpack_boids(self.packed_boids)
        return np.frombuffer(self.packed_boids).reshape(-1, 4)

    @property
    def places(self) -> Points:
        return self.boids.view(np.complex128)[:, 0]


class Spot(Struct, frozen=True, gc=False):
    x: float
    y: float

    @property
    def place(self) -> complex:
        return complex(self.x, self.y)


class Circle(Spot, frozen=True, gc=False):
    radius: float


class Patch(Circle, frozen=True, gc=False):
    id: int
    amount: float
    full: float  # the amount that it appeared with
    bite: float  # what one boid eats in a tick
    mouths: int  # how many can eat at that rate; more than that share their bites


class Hawk(Spot, frozen=True, gc=False):
    heading: float
    speed: float
    hunting: bool


class Ball(Circle, frozen=True, gc=False):
    vx: float
    vy: float
    angle: float


class Lure(Spot, frozen=True, gc=False, tag=True):
    """Where a person calls the flock to. The world only keeps it, for `controls` and the scene."""

    scattering: bool = False
    post: Spot | None = None  # where half of the flock was told to stay


class Steer(Struct, frozen=True, gc=False, tag=True):
    packed_numbers: bytes
    packed_intents: bytes
    grain: Literal["exact", "fine", "rough"] = "exact"

    @property
    def intents(self) -> Floats:
        """A row (heading, speed) for each of those boids."""
        if self.grain == "exact":
            return np.frombuffer(self.packed_intents).reshape(-1, 2)
        unpack = packing.unpack_fine_intents if self.grain == "fine" else packing.unpack_intents
        return unpack(self.packed_intents) * (1, MAX_SPEED)

    def rounded(self) -> "Steer":
        """A brain's finite intents in an eighth of the bytes, and in one order, whichever they came in."""
        numbers = np.frombuffer(self.packed_numbers, np.uint16)
        order = numbers.argsort(kind="stable")
        headings, speeds = self.intents[order].T
        packed = packing.pack_fine_intents(wrap_angles(headings), speeds.clip(0, MAX_SPEED) / MAX_SPEED)
        return Steer(numbers[order].tobytes(), packed, "fine")

    @classmethod
    def roughly(cls, numbers: Numbers, headings: Floats, speeds: Floats) -> "Steer":
        """Exact enough for a flock to follow, in a sixteenth of the bytes."""
        return cls(numbers.tobytes(), packing.pack_intents(headings, speeds / MAX_SPEED), "rough")

    @classmethod
    def of(cls, numbers: Numbers, headings: Floats, speeds: Floats) -> "Steer":
        return cls(numbers.tobytes(), np.column_stack((headings, speeds)).astype(np.float64).tobytes())


class Spawn(Struct, frozen=True, gc=False, tag=True):
    """Asks for more boids, on an endless level."""


Command = Steer | Spawn | Lure


class Field(Struct, frozen=True):
    """All that is not a boid."""

    food: list[Patch] = []
    rocks: list[Circle] = []
    hawks: list[Hawk] = []
    ball: Ball | None = None
    nests: list[Circle] = []  # by seat


class Snapshot(Struct, frozen=True):
    tick: int
    ticks_left: int | None  # None on an endless level
    flocks: list[Flock | None]  # by seat; None for one that was left
    lures: list[Lure | None]
    field: Field


def coarse(snapshot: Snapshot) -> Snapshot:
    flocks = [
        flock and replace(flock, packed_boids=packing.pack_boids(flock.boids), coarse=True)
        for flock in snapshot.flocks
    ]
    return replace(snapshot, flocks=flocks)
