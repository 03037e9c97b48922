"""The bodies and shapes of a solid level."""

import math
from itertools import pairwise
from random import Random

import pymunk

from arena.games.lander.ground import WIDTH, Ground, Point
from arena.games.lander.level import Cargo, Ferry
from arena.games.lander.state import Thing

FRICTION = 0.95  # pymunk multiplies those of two shapes, and likewise their elasticities
ELASTICITY = 0.45
HULL_ELASTICITY = 0.8
BEDROCK = -1000.0  # the ground is filled down to here, so that nothing can pass through it
PLAIN = 100_000.0  # how far the flats reach on each side: farther than anything can fly
PAD_THICKNESS = 14.0
CRATE_SIZE = 12.0
SHARD_SIZE = (7.0, 4.0)
SHARD_MASS = 0.05
SHARD_OFFSETS = ((-11.0, 2.0), (11.0, 2.0), (-5.0, 14.0), (5.0, 14.0))
SHARD_SPEEDS = (0.4, 1.1)
SHARD_SPIN = 0.2


def describe(body: pymunk.Body) -> Thing:
    return Thing(*body.position, *body.velocity, body.angle)


def polygon(body: pymunk.Body, corners: list[Point], elasticity: float = ELASTICITY) -> pymunk.Poly:
    shape = pymunk.Poly(body, corners)
    shape.friction, shape.elasticity = FRICTION, elasticity
    return shape


def add_ground(space: pymunk.Space, ground: Ground) -> None:
    for a, b in pairwise([(-PLAIN, 0.0), *ground.points, (WIDTH + PLAIN, 0.0)]):
        space.add(polygon(space.static_body, [a, b, (b[0], BEDROCK), (a[0], BEDROCK)]))


class Pad:
    """Its position is the middle of its deck, where the flag stands."""

    def __init__(self, space: pymunk.Space, ferry: Ferry, home: Point, random: Random) -> None:
        self._home = home[0]
        self._swing = ferry.travel * random.choice((-1, 1))
        self._rate = ferry.speed / ferry.travel
        self.body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.body.position = home
        half = ferry.width / 2
        deck = [(-half, 0.0), (half, 0.0), (half, -PAD_THICKNESS), (-half, -PAD_THICKNESS)]
        space.add(self.body, polygon(self.body, deck))

    def steer(self, tick: int) -> None:
        wanted = self._home + self._swing * math.sin(self._rate * (tick + 1))
        self.body.velocity = (wanted - self.body.position.x, 0.0)


def sling_crate(
    space: pymunk.Space, lander: pymunk.Body, cargo: Cargo, kin: pymunk.ShapeFilter
) -> pymunk.Body:
    crate = _add_box(space, cargo.mass, (CRATE_SIZE, CRATE_SIZE), kin)
    crate.position = lander.position - (0.0, cargo.rope + CRATE_SIZE / 2)
    crate.velocity = lander.velocity
    space.add(pymunk.SlideJoint(lander, crate, (0, 0), (0, CRATE_SIZE / 2), 0, cargo.rope))
    return crate


def shatter(
    space: pymunk.Space, wreck: pymunk.Body, kin: pymunk.ShapeFilter, random: Random
) -> list[pymunk.Body]:
    """Cut a wreck's rope, and throw pieces of it about."""
    space.remove(*wreck.constraints)
    shards = []
    for offset in SHARD_OFFSETS:
        shard = _add_box(space, SHARD_MASS, SHARD_SIZE, kin)
        shard.position = wreck.position + offset
        shard.velocity = pymunk.Vec2d(*offset).scale_to_length(random.uniform(*SHARD_SPEEDS))
        shard.angular_velocity = random.uniform(-SHARD_SPIN, SHARD_SPIN)
        shards.append(shard)
    return shards


def _add_box(space: pymunk.Space, mass: float, size: Point, kin: pymunk.ShapeFilter) -> pymunk.Body:
    body = pymunk.Body(mass, pymunk.moment_for_box(mass, size))
    x, y = size[0] / 2, size[1] / 2
    shape = polygon(body, [(-x, -y), (x, -y), (x, y), (-x, y)])
    shape.filter = kin
    space.add(body, shape)
    return body
