"""Missiles in flight."""

import pymunk

from arena.games.pong.level import Level
from arena.games.pong.rules.contacts import Kind, marked
from arena.games.pong.rules.paddle import Paddle
from arena.games.pong.state import Missile

RADIUS = 4  # against obstacles; against a paddle only the centre counts


class Missiles:
    def __init__(self, space: pymunk.Space, level: Level) -> None:
        self.flying: dict[pymunk.Shape, Missile] = {}
        self._space = space
        self._level = level
        self._launched = 0

    def launch(self, paddle: Paddle) -> Missile:
        self._launched += 1
        x = paddle.end + paddle.forward * self._level.paddles.width
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position = x, paddle.middle
        body.velocity = paddle.forward * self._level.missiles.speed, 0
        shape = marked(pymunk.Circle(body, RADIUS), Kind.MISSILE)
        self._space.add(body, shape)
        self.flying[shape] = Missile(self._launched, paddle.seat, x, paddle.middle)
        return self.flying[shape]

    def follow(self) -> None:
        """Note where pymunk has moved them."""
        for shape, missile in self.flying.items():
            self.flying[shape] = Missile(missile.number, missile.seat, *_body(shape).position)

    def remove(self, shape: pymunk.Shape) -> None:
        del self.flying[shape]
        self._space.remove(shape, _body(shape))

    def remove_strays(self) -> None:
        for shape, missile in list(self.flying.items()):
            if not 0 <= missile.x <= self._level.court.width:
                self.remove(shape)

    def clear(self) -> None:
        for shape in list(self.flying):
            self.remove(shape)


def _body(shape: pymunk.Shape) -> pymunk.Body:
    assert shape.body is not None
    return shape.body
