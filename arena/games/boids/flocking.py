"""Boids that flock on their way to somewhere: the steering behind a person's lure and every house bot.

Reynolds' three rules, in time linear in the flock's size: a boid's neighbours are those in its cell of a
grid, which shifts from call to call so that its lines never show.
"""

from collections.abc import Sequence
from math import pi, sqrt
from typing import NamedTuple

import numpy as np

from arena.engine.crowd import Floats, Mask
from arena.games.boids.state import MAX_SPEED, Circle, Flock, Steer
from arena.games.boids.torus import Points, shortest, unit, wrap_angles

STEER_EVERY = 3  # ticks; intents last, and a boid turns slowly
SANDBOX_FLOCK = 200  # what people and house bots grow their flocks to

GOLDEN_ANGLE = pi * (3 - sqrt(5))
CELLS = 32  # along each side
GRID_DRIFT = 0.0137 + 0.0221j  # a tick
SEPARATION = 0.7
ALIGNMENT = 0.5
CROWDED = 6  # neighbours, at which separation is strongest
CLOUD_RADIUS_A_BOID = 0.0052  # times the square root of their number
CLOUD_SPIN = 0.045  # radians a tick
CLOUD_STRETCH = 0.3
STRETCH_SPIN = -0.021
HOVER_SPEED = 0.003
BRAKING_DISTANCE = 0.07
CORNER_BRAKING = 0.7
SHARPEST_TURN = 3.0  # past pi, a boid would turn the other way
ROCK_BERTH = 0.07
ROCK_SWERVE = 2.5


class Manner(NamedTuple):
    """How a flock flies."""

    top_speed: float = MAX_SPEED
    spread: Floats | float = 1.0  # for all boids, or for each
    agility: float = 1.0  # a boid turns a tenth of the way to its intent, so overstating a turn quickens it


def fly_to(
    flock: Flock,
    goals: Points | complex,
    tick: int,
    manner: Manner,
    rocks: Sequence[Circle] = (),
    wary: Mask | bool = True,
) -> Steer:
    """Fly to one goal, or one for each boid, and swirl there. Only the `wary` go round rocks."""
    ways = shortest(goals + manner.spread * _cloud(flock, tick) - flock.places)
    speeds = (abs(ways) * (MAX_SPEED / BRAKING_DISTANCE)).clip(HOVER_SPEED, manner.top_speed)
    courses = unit(ways)
    urges = courses + _neighbourliness(flock, tick, manner.spread) + wary * _swerve(flock, courses, rocks)
    return _steer(flock, urges, speeds, manner)


def spread_to_fill(radii: Floats, flock: Flock) -> Floats:
    """The spread at which a flock's cloud just stays within circles of these radii."""
    return radii / (CLOUD_RADIUS_A_BOID * sqrt(flock.size) * (1 + CLOUD_STRETCH))


def flee(flock: Flock, danger: complex, manner: Manner) -> Steer:
    return _steer(flock, shortest(flock.places - danger), np.full(flock.size, manner.top_speed), manner)


def _steer(flock: Flock, directions: Points, speeds: Floats, manner: Manner) -> Steer:
    headings = flock.boids[:, 2]
    turns = wrap_angles(np.angle(directions) - headings)
    # Braking tightens a turn.
    speeds = speeds * (1 - CORNER_BRAKING * abs(turns) / pi)
    headings = headings + (manner.agility * turns).clip(-SHARPEST_TURN, SHARPEST_TURN)
    return Steer.roughly(flock.numbers, headings, speeds)


def _cloud(flock: Flock, tick: int) -> Points:
    """Cohesion: each boid has its own place in a cloud round the goal, which turns and changes shape."""
    numbers = np.arange(flock.size)
    disc = (
        CLOUD_RADIUS_A_BOID
        * np.sqrt(numbers)
        * np.exp(1j * (GOLDEN_ANGLE * flock.numbers + CLOUD_SPIN * tick))
    )
    cloud: Points = disc + CLOUD_STRETCH * np.exp(1j * STRETCH_SPIN * tick) * disc.conj()
    return cloud


def _neighbourliness(flock: Flock, tick: int, spread: Floats | float) -> Points:
    """Separation from the middle of a boid's neighbours, and alignment with their heading."""
    within, corners = np.modf(((flock.places + GRID_DRIFT * tick).view(float) % 1) * CELLS)
    cells = (corners[::2] * (CELLS + 1) + corners[1::2]).astype(np.intp)
    counts = np.bincount(cells)[cells]

    def cell_mean(values: Points) -> Points:
        sums = np.bincount(cells, values.real) + 1j * np.bincount(cells, values.imag)
        means: Points = sums[cells] / counts
        return means

    places = within.view(np.complex128)
    apart = unit(places - cell_mean(places)) * np.minimum((counts - 1) / CROWDED, 1)
    together = cell_mean(np.exp(1j * flock.boids[:, 2]))
    urge: Points = SEPARATION * spread * apart + ALIGNMENT * together
    return urge


def _swerve(flock: Flock, courses: Points, rocks: Sequence[Circle]) -> Points | float:
    """Sideways, from each rock that lies close ahead."""
    if not rocks:
        return 0.0
    places, radii = np.array([rock.place for rock in rocks]), np.array([rock.radius for rock in rocks])
    seen = (places[:, None] - flock.places) * courses.conj()  # real is ahead, imaginary is to the right
    nearness = (1 - (abs(seen) - radii[:, None]) / ROCK_BERTH).clip(0, 1)
    in_the_way = (seen.real > 0) & (abs(seen.imag) < radii[:, None])
    swerves: Points = (
        -1j * ROCK_SWERVE * courses * (np.copysign(nearness, seen.imag) * in_the_way).sum(axis=0)
    )
    return swerves
