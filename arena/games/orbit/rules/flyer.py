"""A pymunk body in the game's own terms."""

import pymunk

from arena.engine.world import Event
from arena.games.orbit.laws import wrapped
from arena.games.orbit.state import Orb

ELASTICITY = 0.95


def event(kind: str, place: complex, seat: int | None = None, other: int | None = None) -> Event:
    return Event(kind, place.real, place.imag, seat, other)


class Flyer:
    """Something round. With a mass it bumps into others that have one; without, it passes through."""

    def __init__(
        self, number: int, radius: float, place: complex, velocity: complex, mass: float = 0
    ) -> None:
        self.id = number
        self.radius = radius
        self.body = pymunk.Body(mass or 1, float("inf"))
        self.place, self.velocity = place, velocity
        self._shapes = [pymunk.Circle(self.body, radius)] if mass else []
        for shape in self._shapes:
            shape.elasticity = ELASTICITY

    @property
    def place(self) -> complex:
        return complex(*self.body.position)

    @place.setter
    def place(self, place: complex) -> None:
        self.body.position = place.real, place.imag

    @property
    def velocity(self) -> complex:
        return complex(*self.body.velocity)

    @velocity.setter
    def velocity(self, velocity: complex) -> None:
        self.body.velocity = velocity.real, velocity.imag

    def enter(self, space: pymunk.Space) -> None:
        space.add(self.body, *self._shapes)

    def vanish(self) -> None:
        if space := self.body.space:
            space.remove(*self._shapes, self.body)

    def wrap(self, width: float) -> None:
        place = self.place
        if (inside := wrapped(place, width)) != place:
            self.place = inside

    def orb(self) -> Orb:
        return Orb(self.id, self.radius, *self.body.velocity, *self.body.position)
