"""Party levels: pymunk's solver bounces solid things off each other, and this tells the rules who met."""

from cmath import phase, rect
from math import pi
from typing import NamedTuple

import pymunk

from arena.games.orbit.rules.ships import Ship

RAM_ARC = pi / 4  # to either side of the nose
OVERLAP_ALLOWED = 0.001
OVERLAP_LEFT_AFTER_A_TICK = 0.8


class Bump(NamedTuple):
    ship: Ship
    other: Ship | None  # None for a rock
    towards: complex  # from the ship to what it met, of length 1

    @property
    def nose_first(self) -> bool:
        return abs(phase(self.towards / rect(1, self.ship.heading))) < RAM_ARC


def watch_bumps(space: pymunk.Space, ships: list[Ship]) -> list[Bump]:
    """A list to which each step adds its new contacts, once for each ship in them."""
    space.collision_slop = OVERLAP_ALLOWED
    space.collision_bias = OVERLAP_LEFT_AFTER_A_TICK
    by_body = {ship.body: ship for ship in ships}
    bumps: list[Bump] = []

    def begin(arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        first, second = (by_body.get(body) for body in arbiter.bodies)
        normal = complex(*arbiter.normal)
        if first:
            bumps.append(Bump(first, second, normal))
        if second:
            bumps.append(Bump(second, first, -normal))

    space.on_collision(begin=begin)
    return bumps
