"""What must be in view."""

import math

from arena.engine.scene import Rect
from arena.games.lander.ground import Ground, Point
from arena.games.lander.site import STARS_RELIEF, Site, stars_ceiling
from arena.games.lander.state import Lander

CLOSEST = (400.0, 225.0)
PADDING = 0.16  # of the action's size, on each side
LEAD_TICKS = 45  # it shows where a lander is heading
FLAG_RANGE = 900.0  # from this near, the flag is drawn into view
FLAG_HEIGHT = 40.0
SCREEN_SHAPE = 2.0
WIDEST = 7000.0
TALLEST = 2200.0
# How far from the middle of the field a lander is still followed. Height counts double, as a screen is wide.
PERSONS_RANGE = 3000.0
BOTS_RANGE = 900.0  # while a person flies
STARS_MARGIN = 45.0


def followed(flying: list[Lander], flag: Point) -> list[Lander]:
    """All but strays, who get a marker at the edge."""
    people = [lander for lander in flying if lander.by_hand]
    field = sorted(people or flying, key=lambda lander: math.dist((lander.x, lander.y), flag))
    middle = field[(len(field) - 1) // 2]
    return [
        lander
        for lander in flying
        if math.hypot(lander.x - middle.x, SCREEN_SHAPE * (lander.y - middle.y))
        < (BOTS_RANGE if people and not lander.by_hand else PERSONS_RANGE)
    ]


def frame_stars(site: Site, reach: float) -> Rect:
    """The whole sky that has stars, and the ground under it."""
    x, top = site.flag[0], stars_ceiling(site) + 1.5 * STARS_MARGIN
    bottom = site.ground.height(x) - STARS_RELIEF
    return Rect(x - reach - STARS_MARGIN, -top, 2 * (reach + STARS_MARGIN), top - bottom)


def frame(landers: list[Lander], flag: Point, ground: Ground) -> Rect:
    """The landers, the ground below them and, as they near it, the flag."""
    xs = [x for lander in landers for x in (lander.x, lander.x + LEAD_TICKS * lander.vx)]
    nearest = min(xs, key=lambda x: abs(x - flag[0]))
    pull = min(1.0, max(0.0, 2 - abs(nearest - flag[0]) / FLAG_RANGE))
    xs.append(nearest + pull * (flag[0] - nearest))
    ys = [y for lander in landers for y in (lander.y, _floor(lander, ground))]
    ys += [ys[1] + pull * (y - ys[1]) for y in (flag[1], flag[1] + FLAG_HEIGHT)]
    left, width = _span(xs, CLOSEST[0], WIDEST, nearest)
    bottom, height = _span(ys, CLOSEST[1], TALLEST, flag[1])
    return Rect(left, -bottom - height, width, height)


def view_width(camera: Rect) -> float:
    """About how much a screen shows from side to side, when all of the rectangle is on it."""
    return max(camera.width, SCREEN_SHAPE * camera.height)


def _floor(lander: Lander, ground: Ground) -> float:
    """The lowest ground of a stretch that grows with speed, so that the view does not bob with each hill."""
    reach = 2 * LEAD_TICKS * abs(lander.vx)
    return min(ground.profile(lander.x - reach, lander.x + reach))


def _span(values: list[float], least: float, most: float, anchor: float) -> tuple[float, float]:
    """The start and length of a padded range over those values that are within `most` of the anchor."""
    low, high = max(min(values), anchor - most), min(max(values), anchor + most)
    length = max(least, (high - low) * (1 + 2 * PADDING) + least / 3)
    return (low + high - length) / 2, length
