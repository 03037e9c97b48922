"""Missiles, seekers and mines in flight."""

from cmath import rect
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pymunk

from arena.engine.crowd import Crowd
from arena.games.orbit.laws import Weapon, degrees, direction, missile_burn, missile_fall, wrapped
from arena.games.orbit.rules.suns import SunSystem
from arena.games.orbit.state import MissileState, MissileType

# Missiles never touch each other; only a probe finds them, and never those of its own group.
MISSILE, PROBE = 1, 2


@dataclass(slots=True, eq=False)
class Missile:
    id: int
    owner: int
    type: MissileType
    energy: int
    heading: float
    place: complex
    velocity: complex
    shape: pymunk.Shape


def _point_body() -> tuple[pymunk.Body, pymunk.Shape]:
    body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    return body, pymunk.Circle(body, 0)


class Missiles:
    """They have a space to themselves, because they move and strike before any ship moves."""

    def __init__(self, ids: Iterator[int]) -> None:
        self.flying: list[Missile] = []  # oldest first
        self._ids = ids
        self._space = pymunk.Space()
        self._crowd = Crowd(self._space)
        self._by_shape: dict[pymunk.Shape | None, Missile] = {}
        self._spares: list[tuple[pymunk.Body, pymunk.Shape]] = []  # making one takes longer than flying 20

    def launch(self, weapon: Weapon, owner: int, place: complex, heading: float) -> None:
        body, shape = self._spares.pop() if self._spares else _point_body()
        body.position = place.real, place.imag
        shape.filter = pymunk.ShapeFilter(owner + 1, MISSILE, PROBE)
        self._crowd.add(body, shape)
        velocity = rect(weapon.speed, heading)
        missile = Missile(next(self._ids), owner, weapon.type, weapon.energy, heading, place, velocity, shape)
        self.flying.append(missile)
        self._by_shape[shape] = missile

    def remove(self, gone: list[Missile]) -> None:
        if gone:
            rows = [self.flying.index(missile) for missile in gone]
            self._spares += [(self._crowd.bodies[row], self.flying[row].shape) for row in rows]
            mask = np.zeros(len(self.flying), np.bool_)
            mask[rows] = True
            self._crowd.remove(mask)
            for missile in gone:
                self.flying.remove(missile)
                del self._by_shape[missile.shape]

    def fly(self, suns: SunSystem, width: float) -> None:
        """Fall, move, wrap and burn."""
        if suns.rules.pull:
            for missile in self.flying:
                missile.velocity += suns.pull(missile.place)
        motion: list[complex] = []
        for missile in self.flying:
            missile.velocity = missile_fall(missile.place, missile.velocity)
            motion += missile.place, missile.velocity
        self._crowd.write(np.array(motion, np.complex128).view(np.float64).reshape(-1, 4))
        self._space.step(1)
        places = self._crowd.read().view(np.complex128)[:, 0].tolist()
        for missile, body, place in zip(self.flying, self._crowd.bodies, places, strict=True):
            missile.place = inside = wrapped(place, width)
            if inside != place:
                body.position = inside.real, inside.imag
                self._space.reindex_shape(missile.shape)
            if missile.type == "NORMAL":
                missile.heading = direction(missile.velocity)
            missile.velocity, missile.energy = missile_burn(
                missile.type, missile.velocity, missile.heading, missile.energy
            )

    def near(self, place: complex, distance: float, apart_from: int = -1) -> list[Missile]:
        """Those closer than `distance` after their last move, apart from one seat's own."""
        probe = pymunk.ShapeFilter(apart_from + 1, PROBE, MISSILE)
        found = self._space.point_query((place.real, place.imag), distance, probe)
        return [self._by_shape[each.shape] for each in found]

    def states(self) -> list[MissileState]:
        return [
            MissileState(
                each.energy,
                each.id,
                each.owner,
                degrees(each.heading),
                each.type,
                each.velocity.real,
                each.velocity.imag,
                each.place.real,
                each.place.imag,
            )
            for each in self.flying
        ]
