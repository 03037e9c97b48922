"""The sun, or on some party levels several that circle the centre."""

from cmath import rect
from math import tau
from random import Random

import pymunk

from arena.games.orbit.laws import sun_pull
from arena.games.orbit.level import Suns
from arena.games.orbit.rules.flyer import Flyer


class SunSystem:
    def __init__(self, rules: Suns, space: pymunk.Space, random: Random) -> None:
        self.rules = rules
        offset = random.random() * tau
        self.places = [rect(rules.orbit, offset + tau * n / rules.count) for n in range(rules.count)]
        self.suns = [Flyer(n, rules.radius, place, 0) for n, place in enumerate(self.places)]
        for sun in self.suns:
            sun.enter(space)

    def burns(self, place: complex) -> bool:
        for sun in self.places:  # noqa: SIM110 (runs for every missile, and `any` takes thrice as long)
            if abs(place - sun) < self.rules.radius:
                return True
        return False

    def pull(self, place: complex) -> complex:
        return sun_pull(place, self.places, self.rules.pull) if self.rules.pull else 0

    def steer(self) -> None:
        """Aim each sun at the next point of its circle."""
        if self.rules.orbit:
            for sun in self.suns:
                sun.velocity = sun.place * (rect(1, tau / self.rules.period) - 1)

    def settle(self) -> None:
        if self.rules.orbit:
            self.places = [sun.place for sun in self.suns]
