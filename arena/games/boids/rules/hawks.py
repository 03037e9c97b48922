"""Hawks, which take boids that fly with too little company."""

from cmath import phase, rect
from collections.abc import Iterator
from math import remainder, tau

import numpy as np
import pymunk
from numpy.typing import NDArray

from arena.engine.world import Event
from arena.games.boids.level import Hawks
from arena.games.boids.rules.bodies import Contacts, Rows, add_sensor
from arena.games.boids.rules.boids import Boids
from arena.games.boids.state import Hawk
from arena.games.boids.torus import MIDDLE, shortest, wrap

TALONS = 0.018  # a radius
COMPANY_RADIUS = 0.04
MAX_TURN = 0.13  # radians a tick
BOIDS_WATCHED = 16
FIRST_REST_TICKS = 90


def company_of(boids: Boids, rows: Rows) -> NDArray[np.intp]:
    """How many flockmates each of these boids has close by."""
    near = abs(shortest(boids.places[rows, None] - boids.places)) < COMPANY_RADIUS
    counts: NDArray[np.intp] = (near & (boids.seats[rows, None] == boids.seats)).sum(axis=1) - 1
    return counts


class Hunter:
    def __init__(self, space: pymunk.Space, kind: Hawks, heading: float) -> None:
        self._kind = kind
        self._body = add_sensor(space, TALONS)
        self._place = MIDDLE
        self._heading = remainder(heading, tau)
        self._rest = FIRST_REST_TICKS

    def snapshot(self) -> Hawk:
        return Hawk(self._place.real, self._place.imag, self._heading, self._kind.speed, not self._rest)

    def chase(self, boids: Boids) -> None:
        """Turn towards the loneliest of the nearest boids. A resting hawk glides straight on."""
        if self._rest:
            self._rest -= 1
        elif len(boids):
            offsets = shortest(boids.places - self._place)
            nearest = abs(offsets).argsort(kind="stable")[:BOIDS_WATCHED]
            prey = nearest[company_of(boids, nearest).argmin()]
            turn = remainder(phase(offsets[prey]) - self._heading, tau)
            self._heading = remainder(self._heading + max(-MAX_TURN, min(MAX_TURN, turn)), tau)
        velocity = rect(self._kind.speed, self._heading)
        self._body.position = self._place.real, self._place.imag
        self._body.velocity = velocity.real, velocity.imag

    def strike(self, boids: Boids, contacts: Contacts) -> Iterator[Event]:
        self._place = wrap(complex(*self._body.position))
        if self._rest:
            return
        within_reach = np.sort(boids.rows_with(contacts.touching(self._body)))[:BOIDS_WATCHED]
        stragglers = within_reach[company_of(boids, within_reach) < self._kind.company]
        if len(stragglers):
            prey = stragglers[0]
            place = complex(boids.places[prey])
            yield Event("taken", place.real, place.imag, int(boids.seats[prey]))
            boids.remove(np.arange(len(boids)) == prey)
            contacts.read()
            self._rest = self._kind.rest_ticks
