"""Plays as a person does: the whole flock goes to one place at a time."""

from random import Random

from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import Manner, fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Patch, Steer
from arena.games.boids.torus import centre, shortest

REACTION_TICKS = 18
WHIM = 0.4
NEARBY = 0.15  # added to every distance, so that a patch underfoot is not worth everything


class Medium(Bot):
    manner = Manner(top_speed=0.008)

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
            self._patch = max(view.field.food, key=lambda patch: self._appeal(patch, here))
        return fly_to(view.flock, self._patch.place, self.tick, self.manner, view.field.rocks)

    def _appeal(self, patch: Patch, here: complex) -> float:
        """With a little chance in it, or two such flocks would never part."""
        distance = abs(shortest(patch.place - here))
        return patch.amount / (distance + NEARBY) * self.random.uniform(1 - WHIM, 1 + WHIM)
