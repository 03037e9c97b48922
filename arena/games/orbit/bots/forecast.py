"""Where things will be, by the game's own laws. A path's item `n` is the place after `n` more ticks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arena.games.orbit.laws import (
    CLASSIC_SUN,
    SPENT_BELOW,
    THRUST,
    direction,
    missile_burn,
    missile_fall,
    ship_fall,
    sun_pull,
    wrapped,
)
from arena.games.orbit.state import MissileType, Orb, Party, ShipState, place, velocity

Path = NDArray[np.complex128]

GONE = 9 + 9j  # far from everything: the rest of the path of a missile that has burnt up
CLASSIC = Party(pickups=[], ram=0, rocks=[], sun_pull=0, suns=[CLASSIC_SUN], thrust=THRUST)


def circle(orb: Orb, ticks: int) -> Path:
    """Suns, rocks and pickups go round the centre, more or less in circles."""
    rate = np.log(1 + velocity(orb) / place(orb)) if place(orb) else 0j
    return np.asarray(place(orb) * np.exp(rate * np.arange(ticks)))


class Forecast:
    def __init__(self, party: Party, ticks: int) -> None:
        self.ticks = ticks
        self.suns = np.array([circle(sun, ticks) for sun in party.suns])
        self.sun_radius = party.suns[0].radius
        self._pull, self._width = party.sun_pull, party.width or 1.0
        self._suns_by_tick: list[list[complex]] = self.suns.T.tolist()

    def ship(self, ship: ShipState) -> list[complex]:
        """If it coasts."""
        here, speed = place(ship), velocity(ship)
        path = []
        for tick, suns in enumerate(self._suns_by_tick):
            path.append(here)
            if self._pull:
                speed += sun_pull(here, suns, self._pull)
            speed = ship_fall(here, speed, max(ship.energy - tick, 1))
            here = wrapped(here + speed, self._width)
        return path

    def missile(
        self,
        kind: MissileType,
        here: complex,
        speed: complex,
        heading: float,
        energy: int,
        quarry: Sequence[complex],
        start: int = 0,
    ) -> Path:
        """From tick `start` on. A seeker chases the path `quarry`."""
        path = [GONE] * self.ticks
        for tick in range(start + 1, self.ticks):
            if self._pull:
                speed += sun_pull(here, self._suns_by_tick[tick - 1], self._pull)
            speed = missile_fall(here, speed)
            path[tick] = here = wrapped(here + speed, self._width)
            if kind == "NORMAL" and energy >= SPENT_BELOW:
                heading = direction(speed)
            speed, energy = missile_burn(kind, speed, heading, energy)
            if kind == "SEEKING" and energy >= SPENT_BELOW:
                heading = direction(quarry[tick - 1] - here)
        places = np.array(path)
        burnt = (abs(places - self.suns) < self.sun_radius).any(axis=0)
        if burnt.any():
            places[burnt.argmax() + 1 :] = GONE
        return places
