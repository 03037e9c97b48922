"""The ball, and the laws of its flight."""

from math import atan, atan2, copysign, cos, hypot, radians, sin
from random import Random

import pymunk

from arena.games.pong.level import Level
from arena.games.pong.rules.contacts import Kind, marked

STEEPEST = radians(75)
SLOW = 3  # a ball that crosses the court more slowly than this is hurried along
HURRY = 1.01
SERVE_INSET = 0.1  # of the court's width
SERVE_HEIGHTS = (136 / 480, 293 / 480)  # of its height
SERVE_ANGLES = (radians(30), radians(45))

Pair = tuple[float, float]


def heading(level: Level, forward: float, angle: float, speed: float) -> Pair:
    """A velocity within the limits, `angle` below the horizontal, to the side of the sign of `forward`."""
    angle, speed = max(-STEEPEST, min(STEEPEST, angle)), min(speed, level.ball.top_speed)
    return copysign(speed * cos(angle), forward), speed * sin(angle)


def returned(level: Level, vx: float, vy: float, offset: float) -> Pair:
    """The velocity after match a paddle `offset` below its middle."""
    angle = atan2(vy, abs(vx)) + 2 * atan(offset / level.paddles.curve)
    return heading(level, -vx, angle, hypot(vx, vy) + level.ball.gain)


def draw_serve(level: Level, seat: int, random: Random) -> tuple[Pair, Pair]:
    """The position and velocity of a serve from this seat's end."""
    inset = level.court.width * SERVE_INSET
    position = (
        level.court.width - inset if seat else inset,
        level.court.height * random.uniform(*SERVE_HEIGHTS),
    )
    angle = random.uniform(*SERVE_ANGLES) * random.choice((-1, 1))
    return position, heading(level, -1 if seat else 1, angle, level.ball.serve_speed)


class Ball:
    """`x`, `y`, `vx` and `vy` repeat what the body holds, which is much slower to read."""

    def __init__(self, space: pymunk.Space, level: Level) -> None:
        self.body = pymunk.Body(mass=1, moment=float("inf"))
        self.x = self.y = self.vx = self.vy = 0.0
        space.add(self.body, marked(pymunk.Circle(self.body, level.ball.radius), Kind.BALL))

    def place(self, x: float, y: float) -> None:
        self.body.position = self.x, self.y = x, y

    def send(self, vx: float, vy: float) -> None:
        self.body.velocity = self.vx, self.vy = vx, vy

    def hold_back(self) -> None:
        """Undo the move that pymunk has just made: a bounce takes the whole step."""
        self.body.position = self.x, self.y
