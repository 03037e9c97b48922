"""Plays as a person does: the whole flock goes to one place at a time."""

from random import Random

from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import Manner, fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Patch, Steer
from arena.games.boids.torus import centre, shortest

REACTION_TICKS = 18
WHIM = 0.6
MINDS_SHARING = 0.6  # how often
NEARBY = 0.15  # added to every distance, so that a patch underfoot is not worth everything


class Medium(Bot):
    manner = Manner(top_speed=0.008, spread=1.2)

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._patch: Patch | None = None
        self._last_content = 0
        self._minds_sharing = False

    def forage(self, view: View) -> Steer:
        """Finishes a patch, unless it tires of sharing, then takes one with much food for the distance."""
        if self._patch and self._stays_at(self._patch, view):
            self._last_content = self.tick
        elif self._patch is None or self.tick - self._last_content > REACTION_TICKS:
            here = centre(view.flock.places)
            self._patch = max(view.field.food, key=lambda patch: self._appeal(patch, here, view))
            self._minds_sharing = self.random.random() < MINDS_SHARING
            self._last_content = self.tick
        return fly_to(view.flock, self._patch.place, self.tick, self.manner, view.field.rocks)

    def _stays_at(self, chosen: Patch, view: View) -> bool:
        still_there = any(patch.id == chosen.id for patch in view.field.food)
        return still_there and not (self._minds_sharing and _rivals_at(chosen, view) > chosen.mouths)

    def _appeal(self, patch: Patch, here: complex, view: View) -> float:
        """With a little chance in it, or two such flocks would never part."""
        share = patch.amount / (1 + (_rivals_at(patch, view) / patch.mouths) ** 2)
        distance = abs(shortest(patch.place - here))
        return share / (distance + NEARBY) * self.random.uniform(1 - WHIM, 1 + WHIM)


def _rivals_at(patch: Patch, view: View) -> int:
    return sum(int((abs(rival.places - patch.place) < patch.radius).sum()) for rival in view.rivals.values())
