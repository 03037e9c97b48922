"""Every boid in the world, as pymunk bodies and a row of arrays each, and the original's law of flight."""

from collections.abc import Sequence
from math import inf

import numpy as np
import pymunk
from numpy.typing import NDArray

from arena.engine.crowd import Crowd, Mask
from arena.games.boids.rules.bodies import BOID, Rows
from arena.games.boids.state import MAX_SPEED, Flock, Steer
from arena.games.boids.torus import Points, wrap_angles

BOID_RADIUS = 0.004
TURN_RATE = 0.1
SPEED_RATE = 0.9
CLOSE_ENOUGH = 0.01
LARGEST_INTENT = 1e300  # leaves room to compute without overflow

Boid = tuple[float, float, float, float]  # x, y, heading, speed


class Boids:
    def __init__(self, space: pymunk.Space, *, tangible: bool) -> None:
        """Only `tangible` boids have shapes. The sandbox has nothing for one to touch."""
        self.state = np.empty((0, 4))
        self.seats = np.empty(0, np.intp)
        self._numbers = np.empty(0, np.uint16)
        self._intents = np.empty((0, 2))  # heading and speed; NaN for none
        self._body_ids = np.empty(0, np.uintp)
        self._crowd = Crowd(space)
        self._tangible = tangible
        self._launched = np.empty((0, 4))
        self._rows: dict[int, Rows] = {}
        self._id_order: Rows | None = None

    def __len__(self) -> int:
        return len(self.seats)

    @property
    def places(self) -> Points:
        return self.state.view(np.complex128)[:, 0]

    def rows_of(self, seat: int) -> Rows:
        if seat not in self._rows:
            self._rows[seat] = np.flatnonzero(self.seats == seat)
        return self._rows[seat]

    def rows_with(self, body_ids: NDArray[np.uintp]) -> Rows:
        if self._id_order is None:
            self._id_order = self._body_ids.argsort()
        return self._id_order[self._body_ids.searchsorted(body_ids, sorter=self._id_order)]

    def flock(self, seat: int, score: float) -> Flock:
        rows = self.rows_of(seat)
        return Flock(self._numbers[rows].tobytes(), self.state.take(rows, axis=0).tobytes(), score)

    def add(self, seat: int, newcomers: Sequence[Boid]) -> None:
        if not newcomers:
            return
        count, first = len(newcomers), len(self.rows_of(seat))
        self.state = np.vstack((self.state, newcomers))
        self.seats = np.append(self.seats, np.full(count, seat))
        self._numbers = np.append(self._numbers, np.arange(first, first + count, dtype=np.uint16))
        self._intents = np.vstack((self._intents, np.full((count, 2), np.nan)))
        body_ids = [self._add_body(x, y) for x, y, _, _ in newcomers]
        self._body_ids = np.append(self._body_ids, np.array(body_ids, np.uintp))
        self._reindex()

    def remove(self, gone: Mask) -> None:
        self._crowd.remove(gone)
        kept = ~gone
        self.state, self.seats, self._numbers = self.state[kept], self.seats[kept], self._numbers[kept]
        self._intents, self._body_ids = self._intents[kept], self._body_ids[kept]
        self._reindex()

    def take_intents(self, seat: int, steer: Steer) -> None:
        """Those for a boid that the seat lacks, and those that are not finite, are ignored."""
        rows = self.rows_of(seat)
        if not len(rows):
            return
        numbers = np.frombuffer(steer.packed_numbers, np.uint16)
        intents = steer.intents
        named = rows.take(self._numbers[rows].searchsorted(numbers), mode="clip")
        finite = np.isfinite(intents)
        valid = (self._numbers[named] == numbers) & finite[:, 0] & finite[:, 1]
        if not valid.all():
            named, intents = named[valid], intents[valid]
        self._intents[named] = intents.clip(-LARGEST_INTENT, LARGEST_INTENT)

    def follow_intents(self) -> None:
        headings, speeds = self.state[:, 2], self.state[:, 3]
        wanted_headings, wanted_speeds = self._intents.T
        steered = ~np.isnan(wanted_headings)
        np.add(headings, TURN_RATE * wrap_angles(wanted_headings - headings), out=headings, where=steered)
        np.add((1 - SPEED_RATE) * speeds, SPEED_RATE * wanted_speeds, out=speeds, where=steered)
        misses = np.maximum(abs(headings - wanted_headings), abs(speeds - wanted_speeds))
        wanted_headings[misses < CLOSE_ENOUGH] = np.nan

    def launch(self) -> None:
        """Give each body the velocity for the coming step."""
        headings, speeds = self.state[:, 2], self.state[:, 3]
        speeds.clip(0, MAX_SPEED, out=speeds)
        self._launched = self.state.copy()
        self._launched[:, 2] = speeds * np.cos(headings)
        self._launched[:, 3] = speeds * np.sin(headings)
        self._crowd.write(self._launched)

    def land(self, *, may_bounce: bool) -> None:
        """Take over what the step did, and wrap it. A boid that hit something faces the way it bounced."""
        motion = self._crowd.read()
        self.state[:, :2] = motion[:, :2] - np.floor(motion[:, :2])
        self.state[:, 2] = wrap_angles(self.state[:, 2])
        if may_bounce:
            velocities = motion.view(np.complex128)[:, 1]
            bounced = np.flatnonzero(velocities != self._launched.view(np.complex128)[:, 1])
            self.state[bounced, 2] = np.angle(velocities[bounced])
            self.state[bounced, 3] = np.minimum(abs(velocities[bounced]), MAX_SPEED)

    def _add_body(self, x: float, y: float) -> int:
        body = pymunk.Body(1, inf)
        body.position = x, y
        if self._tangible:
            shape = pymunk.Circle(body, BOID_RADIUS)
            shape.elasticity, shape.filter = 1, BOID
            self._crowd.add(body, shape)
        else:
            self._crowd.add(body)
        return body.id

    def _reindex(self) -> None:
        self._rows, self._id_order = {}, None
