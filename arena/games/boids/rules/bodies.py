"""What touches what in the space."""

from typing import cast

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import ShapeFilter, batch

from arena.games.boids.state import Circle

Rows = NDArray[np.intp]

_BOID, _SENSOR, _ROCK, _BALL, _FENCE = (1 << bit for bit in range(5))
BOID = ShapeFilter(categories=_BOID, mask=_SENSOR | _ROCK | _BALL)
SENSOR = ShapeFilter(categories=_SENSOR, mask=_BOID)
ROCK = ShapeFilter(categories=_ROCK, mask=_BOID | _BALL)
BALL = ShapeFilter(categories=_BALL, mask=_BOID | _ROCK | _FENCE)
FENCE = ShapeFilter(categories=_FENCE, mask=_BALL)

ROCK_ELASTICITY = 0.5

_BOTH_BODIES = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID


def add_sensor(space: pymunk.Space, radius: float) -> pymunk.Body:
    """A disc that boids fly through, and that the rules move."""
    body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    shape = pymunk.Circle(body, radius)
    shape.sensor, shape.filter = True, SENSOR
    space.add(body, shape)
    return body


def resize_sensor(body: pymunk.Body, radius: float) -> None:
    (shape,) = body.shapes
    cast(pymunk.Circle, shape).unsafe_set_radius(radius)  # unsafe only for solid shapes


def add_rock(space: pymunk.Space, rock: Circle) -> None:
    shape = pymunk.Circle(space.static_body, rock.radius, (rock.x, rock.y))
    shape.elasticity, shape.filter = ROCK_ELASTICITY, ROCK
    space.add(shape)


class Contacts:
    """The pairs of bodies that pymunk found touching in its last step, read in one call."""

    def __init__(self, space: pymunk.Space) -> None:
        space.collision_persistence = 1  # or pairs that have parted stay listed
        self._space = space
        self._buffer = batch.Buffer()
        self._pairs = np.empty((0, 2), np.uintp)

    def read(self) -> None:
        self._buffer.clear()
        batch.get_space_arbiters(self._space, _BOTH_BODIES, self._buffer)
        self._pairs = np.frombuffer(bytes(self._buffer.int_buf()), np.uintp).reshape(-1, 2)

    def touching(self, body: pymunk.Body) -> NDArray[np.uintp]:
        """The ids of the other bodies, in no fixed order."""
        others: NDArray[np.uintp] = self._pairs[:, ::-1][self._pairs == body.id]
        return others
