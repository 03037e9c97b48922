"""Where, and at what tilt, a lander can come to rest."""

import math
from itertools import count
from typing import NamedTuple

from arena.games.lander.ground import Ground, Point
from arena.games.lander.rules.craft import CORNERS
from arena.games.lander.rules.touchdown import LIFT
from arena.games.lander.state import Lander

STEEPEST_TILT = 0.76
SEARCH_STEPS = ((1.5, 0.19), (0.3, 0.04))  # of place and of tilt: coarse, then fine
GRID = range(-4, 5)
ROOM = 1.0  # for error, inside the bullseye
PARKING_WIDTH = 17.0
NEARNESS = 0.02  # breaks ties
TILT_DISLIKE = 0.3  # units of distance a radian, since tilting takes time


class Spot(NamedTuple):
    x: float
    tilt: float


def resting_height(ground: Ground, x: float, tilt: float) -> float:
    """Of the centre, when its lowest foot just touches."""
    sin, cos = math.sin(tilt), math.cos(tilt)
    feet = (CORNERS[0], CORNERS[-1])
    return max(ground.height(x + across * cos - up * sin) - across * sin - up * cos for across, up in feet)


def landing_distance(ground: Ground, spot: Spot, flag: Point) -> float:
    return math.dist((spot.x, resting_height(ground, *spot) + LIFT), flag)


def best_spot(ground: Ground, flag: Point, bullseye: float) -> Spot:
    """The most upright pose that is well inside the bullseye, or else the one that comes nearest."""

    def cost(spot: Spot) -> float:
        distance = landing_distance(ground, spot, flag)
        return max(distance, bullseye - ROOM) + NEARNESS * distance + TILT_DISLIKE * abs(spot.tilt)

    best = Spot(flag[0], 0.0)
    for shift, turn in SEARCH_STEPS:
        around = (Spot(best.x + across * shift, best.tilt + over * turn) for across in GRID for over in GRID)
        best = min((spot for spot in around if abs(spot.tilt) <= STEEPEST_TILT), key=cost)
    return best


def free_place(wanted: float, lander: Lander, others: list[Lander]) -> float:
    """The nearest place, on the lander's own side first, that nobody lower down is over."""
    taken = [other.x for other in others if other.y < lander.y + 1]
    step = math.copysign(PARKING_WIDTH, lander.x - wanted)
    places = (wanted + side * n * step for n in count() for side in (1, -1))
    return next(x for x in places if all(abs(x - other) > 0.75 * PARKING_WIDTH for other in taken))
