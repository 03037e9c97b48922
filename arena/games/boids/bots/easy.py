"""Drifts to any patch, and is slow to notice that it has gone. A level can make it keener when behind."""

from random import Random

from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import Manner, fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Steer
from arena.games.boids.torus import centre, shortest

ATTENTION_TICKS = 300


class Easy(Bot):
    manner = Manner(top_speed=0.0036, spread=1.5, agility=0.6)
    foresight = -40  # it chases where the ball was

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._goal = 0j
        self._bored_at = 0

    def forage(self, view: View) -> Steer:
        food, manner = view.field.food, self.manner
        if view.easy_catch_up_speed and any(rival.score > view.flock.score for rival in view.rivals.values()):
            manner = Manner(top_speed=view.easy_catch_up_speed)
            if all(patch.place != self._goal for patch in food):
                here = centre(view.flock.places)
                self._goal = min(food, key=lambda patch: abs(shortest(patch.place - here))).place
            self._bored_at = self.tick + ATTENTION_TICKS
        if self.tick >= self._bored_at:
            self._goal = self.random.choice(food).place
            self._bored_at = self.tick + ATTENTION_TICKS
        return fly_to(view.flock, self._goal, self.tick, manner)
