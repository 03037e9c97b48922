"""How the house bots play the ball."""

import numpy as np

from arena.games.boids.flocking import Manner, fly_to
from arena.games.boids.state import Ball, Circle, Flock, Steer
from arena.games.boids.torus import shortest, unit

RUN_UP = 0.12
FOLLOW_THROUGH = 0.1
ATTACK_ANGLE = 0.8  # radians off the line from the nest through the ball


def strike(flock: Flock, ball: Ball, nest: Circle, tick: int, manner: Manner, foresight: int) -> Steer:
    """Boids that are behind the ball charge through it; the rest fly round it to get there.

    They aim at where it will be in `foresight` ticks, and against its drift.
    """
    drift = foresight * complex(ball.vx, ball.vy)
    target = ball.place + drift
    aim = unit(nest.place - target - drift)
    to_ball = unit(shortest(target - flock.places))
    behind = abs(np.angle(to_ball * aim.conjugate())) < ATTACK_ANGLE
    goals = np.where(behind, target + FOLLOW_THROUGH * to_ball, target - RUN_UP * aim)
    return fly_to(flock, goals, tick, manner, [ball], wary=~behind)
