"""Drifts to any patch, and is slow to notice that it has gone."""

from random import Random

from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Ball, Circle, Steer

TOP_SPEED = 0.005
SPREAD = 1.6
ATTENTION_TICKS = 210


class Easy(Bot):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._goal = 0j
        self._bored_at = 0

    def forage(self, view: View) -> Steer:
        if self.tick >= self._bored_at:
            self._goal = self.random.choice(view.field.food).place
            self._bored_at = self.tick + ATTENTION_TICKS
        return self._drift(view, self._goal)

    def push(self, view: View, ball: Ball, nest: Circle) -> Steer:
        """Mobs the ball, and hopes."""
        return self._drift(view, ball.place)

    def _drift(self, view: View, goal: complex) -> Steer:
        return fly_to(view.flock, goal, self.tick, spread=SPREAD, top_speed=TOP_SPEED)
