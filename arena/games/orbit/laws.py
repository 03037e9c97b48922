"""The figures and formulas of flight, for the rules and for bots that look ahead.

A place or a velocity is a complex number: x + yj.
"""

from cmath import phase, rect
from collections.abc import Iterable
from math import pi, tau
from typing import NamedTuple

from arena.games.orbit.state import MissileType, Move, Orb

SUN_RADIUS = 0.1
CLASSIC_SUN = Orb(0, SUN_RADIUS, 0.0, 0.0, 0.0, 0.0)
HIT_RADIUS = 0.1
HIT_ENERGY = 50
TOP_SPEED = 0.05
THRUST = 0.001
TURN_DEGREES = 10
COSTS: dict[Move, int] = {"ACCELERATE": 2, "LEFT": 1, "RIGHT": 1, "MISSILE": 10, "SEEKING": 15, "MINE": 20}

# Two hulls are wider than the fastest ships close in a tick, so solid ships cannot pass through each other.
HULL_RADIUS = 0.075

MISSILE_LIGHTNESS = 1000  # it falls like a ship with this much energy
SPENT_BELOW = 10
SPENT_DRAG = 1.01
MINE_THRUST = 0.0005
BURN_RATE = 50
ENERGY_PER_THRUST = {"NORMAL": 1e6, "SEEKING": 1e5}


class Weapon(NamedTuple):
    type: MissileType
    speed: float
    energy: int


WEAPONS: dict[Move, Weapon] = {
    "MISSILE": Weapon("NORMAL", 0.05, 1000),
    "SEEKING": Weapon("SEEKING", 0.03, 1000),
    "MINE": Weapon("MINE", 0.005, 5000),
}


# `math.radians` and `math.degrees` round differently, which would put some rotations out by one.
def radians(rotation: int) -> float:
    return rotation * pi * 2 / 360


def degrees(heading: float) -> int:
    return int(heading * 360 / tau)


def direction(vector: complex) -> float:
    return phase(vector) % tau


def wrapped(place: complex, width: float) -> complex:
    x, y = place.real, place.imag
    if -width <= x <= width and -1 <= y <= 1:
        return place
    return complex(-width if x > width else width if x < -width else x, -1 if y > 1 else 1 if y < -1 else y)


def ship_fall(place: complex, velocity: complex, energy: int) -> complex:
    """The velocity at which a ship makes its next move."""
    velocity -= place / energy
    x, y = velocity.real, velocity.imag
    if -TOP_SPEED <= x <= TOP_SPEED and -TOP_SPEED <= y <= TOP_SPEED:
        return velocity
    return complex(max(-TOP_SPEED, min(x, TOP_SPEED)), max(-TOP_SPEED, min(y, TOP_SPEED)))


def missile_fall(place: complex, velocity: complex) -> complex:
    """The velocity at which a missile makes its next move."""
    speed = abs(velocity)
    if speed > TOP_SPEED:
        velocity *= TOP_SPEED / speed
    return velocity - place / MISSILE_LIGHTNESS


def missile_burn(kind: MissileType, velocity: complex, heading: float, energy: int) -> tuple[complex, int]:
    """A missile's velocity and energy after its engine's turn."""
    if energy < SPENT_BELOW:
        return velocity / SPENT_DRAG, energy
    if kind == "MINE":
        return velocity + rect(MINE_THRUST, heading), energy - 1
    energy -= BURN_RATE
    return velocity + rect(energy / ENERGY_PER_THRUST[kind], heading), energy


def sun_pull(place: complex, suns: Iterable[complex], pull: float) -> complex:
    """The inverse-square pull that suns have on some party levels. It stops growing close by."""
    return sum((sun - place) * pull / max(abs(sun - place), SUN_RADIUS) ** 3 for sun in suns)
