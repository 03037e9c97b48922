"""The moonscape: far ridges, the ground and its craters."""

import math
from random import Random

from arena.engine.scene import Layer, Path, Rect, Shape, Sprite, Stage
from arena.games.lander.ground import WIDTH, Ground, Point
from arena.games.lander.level import Setup
from arena.games.lander.site import site_of

MARGIN = 3000.0  # of flats beyond each end of the hills
CEILING = 3000.0
DEPTH = 2000.0
BOUNDS = Rect(-MARGIN, -CEILING, WIDTH + 2 * MARGIN, CEILING + DEPTH)

SKY = ("#060918", "#1d2150")
ROCK = "#39416f"
RIM = "#c9d3ff"
# Bands below the surface: how deep each starts, how much of the relief it keeps, and its colour.
STRATA = ((14.0, 0.96, "#2d345e"), (48.0, 0.8, "#232a4e"), (110.0, 0.55, "#1a2040"), (210.0, 0.3, "#131832"))
# Ranges behind the ground, farthest first: depth, height, rim and fill.
RANGES = (
    (0.25, 330.0, "#2b3068", "#1b1f4b"),
    (0.45, 230.0, "#333a78", "#171b42"),
    (0.7, 130.0, "#3a4384", "#121637"),
)
RANGE_STEP = 55.0
RANGE_WAVES = ((1500.0, 0.3), (560.0, 0.22), (230.0, 0.1))  # length, and share of the height
CRATERS = 150
EARTH_DEPTH = 0.08


def stage(setup: Setup) -> Stage:
    site, random = site_of(setup.level, setup.seed), setup.random("scenery")
    base = site.ground.height(site.flag[0]) / 2
    ranges = [
        Layer([_land(_skyline(base, height, random), fill, rim, 1.5)], depth)
        for depth, height, rim, fill in RANGES
    ]
    ground = Layer([*_ground(site.ground), *_craters(site.ground, random)])
    return Stage(bounds=BOUNDS, sky=SKY, stars=True, layers=[*ranges, ground], minimap=True)


def _land(outline: list[Point], fill: str, rim: str = RIM, width: float = 0.0) -> Path:
    left, right = BOUNDS.left, BOUNDS.left + BOUNDS.width
    edge = [(left, outline[0][1]), *outline, (right, outline[-1][1])]
    points = [(left, DEPTH), *((round(x, 1), round(-y, 1)) for x, y in edge), (right, DEPTH)]
    return Path(points=points, paint=rim, width=width, fill=fill)


def _skyline(base: float, height: float, random: Random) -> list[Point]:
    waves = [(math.tau / length, share, random.uniform(0, math.tau)) for length, share in RANGE_WAVES]
    places = [BOUNDS.left + n * RANGE_STEP for n in range(1, int(BOUNDS.width / RANGE_STEP))]
    return [
        (
            x,
            base
            + height * (random.uniform(0.57, 0.63) + sum(s * math.sin(x * k + at) for k, s, at in waves)),
        )
        for x in places
    ]


def _ground(ground: Ground) -> list[Shape]:
    points, heights = ground.points, ground.heights
    # Each band follows the lowest ground near it, so that it never breaks the surface.
    lows = [(x, min(heights[max(0, n - 1) : n + 2])) for n, (x, _) in enumerate(points)]
    bands = [
        _land([(x, min(y, y * relief) - depth) for x, y in lows], colour) for depth, relief, colour in STRATA
    ]
    return [_land(points, ROCK, RIM, 1.6), *bands]


def _craters(ground: Ground, random: Random) -> list[Shape]:
    craters: list[Shape] = []
    for n in range(CRATERS):
        x, size = (n + random.uniform(0.2, 0.8)) * WIDTH / CRATERS, random.uniform(14, 44)
        surface = min(ground.height(x + side * size) for side in (-1, -0.5, 0, 0.5, 1))
        craters.append(
            Sprite(x=x, y=size / 2 + random.uniform(8, 130) - surface, art="lander/crater", size=size)
        )
    return craters
