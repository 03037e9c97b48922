"""Party levels: rocks that shatter, and pickups that spiral into the sun."""

from cmath import rect
from itertools import count
from math import sqrt, tau
from random import Random

import pymunk

from arena.engine.world import Event
from arena.games.orbit.laws import HIT_RADIUS, HULL_RADIUS
from arena.games.orbit.level import OrbitLevel
from arena.games.orbit.rules.flyer import Flyer, event
from arena.games.orbit.rules.missiles import Missiles
from arena.games.orbit.rules.ships import Ship
from arena.games.orbit.rules.suns import SunSystem

LIGHTNESS = 4000  # they fall like a ship with this much energy
# The smallest rock is wider than any ship, rock or missile closes on it in a tick.
TOP_SPEED = 0.03
ROCK_RADII = (0.085, 0.055, 0.035)  # a rock breaks into two of the next size
MISSILE_REACH = 0.015
SHATTER_SPEED = 0.004
PICKUP_RADIUS = 0.03
PICKUP_DRAG = 0.996
PICKUP_ORBITS = (0.55, 0.95)


def circling(place: complex) -> complex:
    """The velocity of a round orbit, against the usual way of the ships."""
    return place * -1j / sqrt(LIGHTNESS)


class Drifters:
    def __init__(self, level: OrbitLevel, space: pymunk.Space, random: Random, events: list[Event]) -> None:
        self.rocks: list[Flyer] = []
        self.pickups: list[Flyer] = []
        self._level = level
        self._space = space
        self._random = random
        self._events = events
        self._ids = count()
        if belt := level.rocks:
            offset = random.random() * tau
            for n in range(belt.count):
                place = rect(belt.orbit + random.uniform(-0.04, 0.04), offset + tau * n / belt.count)
                self._add_rock(ROCK_RADII[n % 2], place, circling(place))

    def shatter(self, missiles: Missiles) -> None:
        for rock in list(self.rocks):
            if near := missiles.near(rock.place, rock.radius + MISSILE_REACH):
                missile = min(near, key=lambda missile: missile.id)
                missiles.remove([missile])
                self._remove(rock, self.rocks, "shatter", missile.owner)
                self._scatter(rock, rect(1, missile.heading) * 1j)

    def fall(self, suns: SunSystem) -> None:
        for group, drag, burning in ((self.rocks, 1, "melt"), (self.pickups, PICKUP_DRAG, "fizzle")):
            for each in list(group):
                place = each.place
                velocity = each.velocity * drag - place / LIGHTNESS + suns.pull(place)
                each.velocity = velocity * TOP_SPEED / max(abs(velocity), TOP_SPEED)
                if suns.burns(place):
                    self._remove(each, group, burning)

    def feed(self, ships: list[Ship], tick: int) -> None:
        """The nearest ship in reach takes each pickup; then a new one may appear."""
        rules = self._level.pickups
        if rules is None:
            return
        places = [ship.place for ship in ships]
        for pickup in list(self.pickups) if ships else ():
            here = pickup.place
            distance, nearest = min((abs(place - here), n) for n, place in enumerate(places))
            if distance < HIT_RADIUS + PICKUP_RADIUS:
                ships[nearest].energy += rules.energy
                self._remove(pickup, self.pickups, "pickup", ships[nearest].id)
        if tick % rules.every == 0 and tick // rules.every <= rules.count:
            place = rect(self._random.uniform(*PICKUP_ORBITS), self._random.random() * tau)
            self._add_pickup(place, circling(place))
            self._events.append(event("appear", place))

    def _scatter(self, rock: Flyer, sideways: complex) -> None:
        """A broken rock leaves a pickup, where the level has them, and all but the smallest two halves."""
        if self._level.pickups:
            self._add_pickup(rock.place, rock.velocity)
        if rock.radius > ROCK_RADII[-1]:
            radius = ROCK_RADII[ROCK_RADII.index(rock.radius) + 1]
            for side in (sideways, -sideways):
                self._add_rock(radius, rock.place + side * radius, rock.velocity + side * SHATTER_SPEED)

    def _add_rock(self, radius: float, place: complex, velocity: complex) -> None:
        self.rocks.append(Flyer(next(self._ids), radius, place, velocity, mass=(radius / HULL_RADIUS) ** 2))
        self.rocks[-1].enter(self._space)

    def _add_pickup(self, place: complex, velocity: complex) -> None:
        self.pickups.append(Flyer(next(self._ids), PICKUP_RADIUS, place, velocity))
        self.pickups[-1].enter(self._space)

    def _remove(self, flyer: Flyer, group: list[Flyer], why: str, seat: int | None = None) -> None:
        self._events.append(event(why, flyer.place, seat))
        group.remove(flyer)
        flyer.vanish()
