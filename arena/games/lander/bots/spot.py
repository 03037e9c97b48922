"""Where, and at what tilt, a lander can come to rest."""

import math
from typing import NamedTuple

from arena.games.lander.ground import Ground
from arena.games.lander.rules.craft import CORNERS
from arena.games.lander.rules.touchdown import LIFT

OFFSETS = [n * 0.75 for n in range(-9, 10)]
TILTS = [n * 0.09 for n in range(-8, 9)]
TILT_DISLIKE = 0.5  # units of distance a radian, since tilting takes time


class Spot(NamedTuple):
    x: float
    tilt: float


def resting_height(ground: Ground, x: float, tilt: float) -> float:
    """Of the centre, once the lowest foot has touched and been lifted clear."""
    sin, cos = math.sin(tilt), math.cos(tilt)
    feet = (CORNERS[0], CORNERS[-1])
    return LIFT + max(ground.height(x + a * cos - b * sin) - (a * sin + b * cos) for a, b in feet)


def nearest_spot(ground: Ground, flag_x: float) -> Spot:
    """The pose that brings the centre closest to the flag. On a slope, that means leaning with it."""
    flag_y = ground.height(flag_x)

    def cost(spot: Spot) -> float:
        return math.hypot(spot.x - flag_x, resting_height(ground, *spot) - flag_y) + TILT_DISLIKE * abs(
            spot.tilt
        )

    return min((Spot(flag_x + offset, tilt) for offset in OFFSETS for tilt in TILTS), key=cost)
