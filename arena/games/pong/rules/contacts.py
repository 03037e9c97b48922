"""What may touch what, and what did in the last step."""

from enum import IntFlag, auto

import pymunk

from arena.games.pong.level import Level

BEYOND = 500  # walls and paddles reach this far out of the court, further than anything moves in a step
SKIN = 1  # and this far into it, so that pymunk reports whatever the rules might count as a hit

Touch = tuple[pymunk.Shape, pymunk.Shape]


class Kind(IntFlag):
    BALL = auto()
    MISSILE = auto()
    PADDLE = auto()
    WALL = auto()
    FIXTURE = auto()
    PUCK = auto()
    FENCE = auto()


_MEETS = {
    Kind.BALL: Kind.PADDLE | Kind.WALL | Kind.FIXTURE | Kind.PUCK,
    Kind.MISSILE: Kind.PADDLE | Kind.FIXTURE | Kind.PUCK,
    Kind.PADDLE: Kind.BALL | Kind.MISSILE,
    Kind.WALL: Kind.BALL,
    Kind.FIXTURE: Kind.BALL | Kind.MISSILE | Kind.PUCK,
    Kind.PUCK: Kind.BALL | Kind.MISSILE | Kind.FIXTURE | Kind.PUCK | Kind.FENCE,
    Kind.FENCE: Kind.PUCK,
}
# The rules answer these contacts as the original did. pymunk's solver answers the rest.
_SENSORS = Kind.MISSILE | Kind.PADDLE | Kind.WALL


def marked(shape: pymunk.Shape, kind: Kind) -> pymunk.Shape:
    shape.collision_type = kind
    shape.filter = pymunk.ShapeFilter(categories=kind, mask=_MEETS[kind])
    shape.sensor = kind in _SENSORS
    shape.elasticity = 1
    return shape


def box(body: pymunk.Body, left: float, top: float, right: float, bottom: float) -> pymunk.Poly:
    return pymunk.Poly(body, [(left, top), (right, top), (right, bottom), (left, bottom)])


def walls(space: pymunk.Space, level: Level, kind: Kind, skin: float) -> list[pymunk.Shape]:
    """Add the top and the bottom of the court."""
    right, bottom = level.court.width + BEYOND, level.court.height
    shapes = [
        marked(box(space.static_body, -BEYOND, -BEYOND, right, skin), kind),
        marked(box(space.static_body, -BEYOND, bottom - skin, right, bottom + BEYOND), kind),
    ]
    space.add(*shapes)
    return shapes


def watch(space: pymunk.Space, kind: Kind) -> list[Touch]:
    """A list to which each step adds (a shape of this kind, what it touches)."""
    touches: list[Touch] = []
    space.on_collision(kind, None, pre_solve=_record, data=touches)
    return touches


def _record(arbiter: pymunk.Arbiter, space: pymunk.Space, touches: list[Touch]) -> None:
    touches.append(arbiter.shapes)
