"""A seat's paddle, with what the seat owns."""

import pymunk

from arena.games.pong.level import Level
from arena.games.pong.rules.contacts import BEYOND, SKIN, Kind, box, marked
from arena.games.pong.state import Side

REBOUND = 0.1  # how far from the wall a paddle is put back


class Paddle:
    """Its body is at its top edge, on its end of the court."""

    def __init__(self, space: pymunk.Space, level: Level, seat: int) -> None:
        self.seat = seat
        self.forward = -1 if seat else 1
        self.end = float(level.court.width * seat)
        self.direction = 0.0
        self.stock = 0
        self.points = 0
        self._height, self._speed = level.paddles.height, level.paddles.speed
        self._travel = level.paddle_travel
        self._velocity = 0.0
        self.body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.place(level.court.height / 2)
        back, front = -BEYOND * self.forward, (level.paddles.width + SKIN) * self.forward
        self.shape = marked(box(self.body, back, -SKIN, front, self._height + SKIN), Kind.PADDLE)
        space.add(self.body, self.shape)

    def place(self, y: float) -> None:
        self.y = y
        self.body.position = self.end, y

    def drive(self) -> None:
        """Set off in its direction, or spend the step turning round at a wall."""
        velocity = self._speed * self.direction
        if not 0 < self.y < self._travel:
            self.place(REBOUND if self.y <= 0 else self._travel - REBOUND)
            self.direction, velocity = -self.direction, 0.0
        if velocity != self._velocity:
            self._velocity = velocity
            self.body.velocity = 0, velocity

    def follow(self) -> None:
        """Note where pymunk has moved it."""
        if self._velocity:
            self.y = self.body.position[1]

    @property
    def middle(self) -> float:
        return self.y + self._height / 2

    def covers(self, x: float, y: float, depth: float) -> bool:
        """Whether a point is level with it, and within `depth` of its end of the court or beyond that."""
        return (x - self.end) * self.forward <= depth and self.y <= y <= self.y + self._height

    def side(self) -> Side:
        return Side(self.y, self.direction, self.stock, self.points)
