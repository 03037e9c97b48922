"""Drifts to any patch, and is slow to notice that it has gone."""

from random import Random

from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import Manner, fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Steer

ATTENTION_TICKS = 300


class Easy(Bot):
    manner = Manner(top_speed=0.0036, spread=1.5, agility=0.6)
    foresight = -40  # it chases where the ball was

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._goal = 0j
        self._bored_at = 0

    def forage(self, view: View) -> Steer:
        if self.tick >= self._bored_at:
            self._goal = self.random.choice(view.field.food).place
            self._bored_at = self.tick + ATTENTION_TICKS
        return fly_to(view.flock, self._goal, self.tick, self.manner)
