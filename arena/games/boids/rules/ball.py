"""A ball that flocks push into their own nests, inside a fence that only the ball feels."""

from collections.abc import Iterator
from itertools import pairwise

import pymunk

from arena.engine.crowd import Floats
from arena.engine.world import Event
from arena.games.boids import level
from arena.games.boids.rules.bodies import BALL, FENCE
from arena.games.boids.state import Ball, Circle
from arena.games.boids.torus import MIDDLE, on_ring

PITCH_RADIUS = 0.45  # leaves room for boids to get behind the ball
NEST_RING = 0.34
FENCE_PANELS = 48
FENCE_THICKNESS = 0.1  # a radius, far more than the ball moves in a tick
MAX_BALL_SPEED = 0.012
DRAG = 0.985
BALL_ELASTICITY = 0.6
BALL_FRICTION = 0.4


def nests(kind: level.Ball, seats: int) -> list[Circle]:
    """Each lies across the pitch from where its flock starts."""
    places = (on_ring(seat, seats, -NEST_RING) for seat in range(seats))
    return [Circle(place.real, place.imag, kind.nest_radius) for place in places]


class Pitch:
    def __init__(self, space: pymunk.Space, kind: level.Ball, seats: int) -> None:
        self.nests = nests(kind, seats)
        self._radius = kind.radius
        self._body = pymunk.Body(kind.mass, pymunk.moment_for_circle(kind.mass, 0, kind.radius))
        ball = pymunk.Circle(self._body, kind.radius)
        ball.elasticity, ball.friction, ball.filter = BALL_ELASTICITY, BALL_FRICTION, BALL
        self._kick_off()
        space.add(self._body, ball)
        posts = (on_ring(n, FENCE_PANELS, PITCH_RADIUS + FENCE_THICKNESS) for n in range(FENCE_PANELS + 1))
        for a, b in pairwise(posts):
            panel = pymunk.Segment(space.static_body, (a.real, a.imag), (b.real, b.imag), FENCE_THICKNESS)
            panel.elasticity, panel.friction, panel.filter = 1, 1, FENCE
            space.add(panel)

    def snapshot(self) -> Ball:
        (x, y), (vx, vy) = self._body.position, self._body.velocity
        return Ball(x, y, self._radius, vx, vy, self._body.angle)

    def slow_ball(self) -> None:
        velocity = self._body.velocity * DRAG
        self._body.velocity = velocity * MAX_BALL_SPEED / max(MAX_BALL_SPEED, velocity.length)
        self._body.angular_velocity *= DRAG

    def score(self, scores: Floats) -> Iterator[Event]:
        """A goal is the ball's centre in a nest; where nests overlap, the nearest."""
        place = complex(*self._body.position)
        distance, seat = min((abs(place - nest.place), seat) for seat, nest in enumerate(self.nests))
        if distance < self.nests[seat].radius:
            scores[seat] += 1
            self._kick_off()
            yield Event("goal", place.real, place.imag, seat)

    def _kick_off(self) -> None:
        self._body.position = MIDDLE.real, MIDDLE.imag
        self._body.velocity = 0, 0
        self._body.angular_velocity = 0
