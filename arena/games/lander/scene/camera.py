"""What must be in view."""

from arena.engine.scene import Rect
from arena.games.lander.ground import Ground, Point
from arena.games.lander.state import Lander

CLOSEST = (400.0, 225.0)
PADDING = 0.16  # of the action's size, on each side
LEAD_TICKS = 45  # it shows where a lander is heading
FLAG_RANGE = 900.0  # from this near, the flag is drawn into view
FLAG_HEIGHT = 40.0
SCREEN_SHAPE = 2.0
WIDEST = 7000.0
TALLEST = 2200.0


def frame(followed: list[Lander], flag: Point, ground: Ground) -> Rect:
    """The landers, the ground below them and, as they near it, the flag."""
    xs = [x for lander in followed for x in (lander.x, lander.x + LEAD_TICKS * lander.vx)]
    nearest = min(xs, key=lambda x: abs(x - flag[0]))
    pull = min(1.0, max(0.0, 2 - abs(nearest - flag[0]) / FLAG_RANGE))
    xs.append(nearest + pull * (flag[0] - nearest))
    ys = [y for lander in followed for y in (lander.y, _floor(lander, ground))]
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
