"""Stars in the sky round the flag. Each that is caught gives way to a new one."""

import math
from itertools import count

from arena.engine.world import Event
from arena.games.lander.ground import Point
from arena.games.lander.level import Setup, Stars
from arena.games.lander.site import site_in, stars_ceiling
from arena.games.lander.state import Lander, Star, StarrySky

CATCH_RADIUS = 34.0
LOWEST = 90.0  # over the ground, or the flag if that is higher
TRIES = 3  # a new star takes the loneliest of this many places


class StarField:
    def __init__(self, setup: Setup, rules: Stars, landers: list[Lander]) -> None:
        self._site, self._until, self._landers = site_in(setup), rules.until, landers
        self._random = setup.random("stars")
        self._ids = count()
        self._caught = [0] * len(landers)
        self._stars: list[Star] = []
        for _ in range(rules.count + len(landers) // 2):
            self._add()

    def step(self, tick: int, events: list[Event]) -> None:
        if tick == self._until:
            self._stars.clear()
            events.append(Event("stars gone"))
        flying = [(seat, lander) for seat, lander in enumerate(self._landers) if not lander.done]
        for star in list(self._stars):
            near = [
                (away, seat)
                for seat, lander in flying
                if abs(lander.x - star.x) < CATCH_RADIUS
                and (away := math.hypot(lander.x - star.x, lander.y - star.y)) < CATCH_RADIUS
            ]
            if near:
                _, seat = min(near)
                self._caught[seat] += 1
                events.append(Event("star", star.x, star.y, seat))
                self._add()
                self._stars.remove(star)

    def sky(self, wind: float) -> StarrySky:
        return StarrySky(wind, self._stars.copy(), self._caught.copy())

    def _add(self) -> None:
        taken = [(lander.x, lander.y) for lander in self._landers] + [(it.x, it.y) for it in self._stars]
        places = [self._draw_place() for _ in range(TRIES)]
        x, y = max(places, key=lambda place: min(math.dist(place, other) for other in taken))
        self._stars.append(Star(next(self._ids), x, y))

    def _draw_place(self) -> Point:
        site = self._site
        x = site.flag[0] + self._random.uniform(-1, 1) * (site.start.position[0] - site.flag[0])
        lowest = max(site.ground.height(x), site.flag[1]) + LOWEST
        return float(round(x)), float(round(self._random.uniform(lowest, stars_ceiling(site))))
