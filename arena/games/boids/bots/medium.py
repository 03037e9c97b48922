"""Plays as a person does: the whole flock goes to one place at a time."""

from random import Random

from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Ball, Circle, Patch, Steer
from arena.games.boids.torus import centre, shortest, unit

TOP_SPEED = 0.0085
REACTION_TICKS = 18
NEARBY = 0.15  # added to every distance, so that a patch underfoot is not worth everything
RUN_UP = 0.14
LINED_UP = 0.6  # the cosine of the angle off the line from the nest through the ball


class Medium(Bot):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._patch: Patch | None = None
        self._last_seen = 0

    def forage(self, view: View) -> Steer:
        """Finishes a patch, then takes the one with most food for the distance."""
        if self._patch and any(patch.id == self._patch.id for patch in view.field.food):
            self._last_seen = self.tick
        elif self._patch is None or self.tick - self._last_seen > REACTION_TICKS:
            here = centre(view.flock.places)
            self._patch = max(
                view.field.food, key=lambda p: p.amount / (abs(shortest(p.place - here)) + NEARBY)
            )
        return self._fly(view, self._patch.place)

    def push(self, view: View, ball: Ball, nest: Circle) -> Steer:
        """Gathers behind the ball, then charges through it."""
        aim = unit(nest.place - ball.place)
        approach = unit(shortest(ball.place - centre(view.flock.places)))
        lined_up = (approach * aim.conjugate()).real > LINED_UP
        return self._fly(view, ball.place + aim * (RUN_UP if lined_up else -RUN_UP))

    def _fly(self, view: View, goal: complex) -> Steer:
        return fly_to(view.flock, goal, self.tick, rocks=view.field.rocks, top_speed=TOP_SPEED)
