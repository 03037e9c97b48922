"""Gusts: a slow wave with a quick one on top."""

import math
from random import Random

from arena.games.lander.level import Wind

GUST_SHARE = 0.35
GUSTS_A_PERIOD = 2.7


class Weather:
    def __init__(self, wind: Wind, random: Random) -> None:
        self._wind = wind
        self._phases = random.uniform(0, math.tau), random.uniform(0, math.tau)

    def wind(self, tick: int) -> float:
        turn = math.tau * tick / self._wind.period
        swell, gust = math.sin(turn + self._phases[0]), math.sin(GUSTS_A_PERIOD * turn + self._phases[1])
        return self._wind.strength * ((1 - GUST_SHARE) * swell + GUST_SHARE * gust)
