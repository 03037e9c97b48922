"""The moonscape: far ridges, the ground and its craters."""

import math
from random import Random

from arena.engine.scene import Layer, Path, Rect, Shape, Sprite, Stage
from arena.games.lander.ground import WIDTH, Ground, Point
from arena.games.lander.level import Setup
from arena.games.lander.site import site_in

MARGIN = 600.0  # of flats beyond each end of the hills
CEILING = 1400.0
DEPTH = 350.0
CLOSE_UP = 440.0
OVERSCAN = 9000.0  # the land goes on past the bounds, for a camera that follows a stray
BOUNDS = Rect(-MARGIN, -CEILING, WIDTH + 2 * MARGIN, CEILING + DEPTH)

SKY = ("#060918", "#232060")
ROCK = "#4a538a"
RIM_WIDTH = 1.4
RIM = "#c9d3ff"
# Bands below the surface: how deep each starts, how much of the relief it keeps, and its colour.
STRATA = ((16.0, 0.94, "#333b6b"), (70.0, 0.65, "#222950"))
# Ranges behind the ground, farthest first: depth, height and colour.
RANGES = ((0.3, 125.0, "#2c2f70"), (0.6, 65.0, "#1a1e4e"))
RANGE_STEP = 28.0
RANGE_FOOT = 0.85  # of the height of the ground under the flag
RANGE_WAVES = ((830.0, 0.2), (290.0, 0.2), (110.0, 0.12))  # length, and share of the height
CRATERS = 150
EARTH_DEPTH = 0.04
EARTH_SIZE = 170.0
EARTH_PLACE = (300.0, 330.0)  # from the ground under the flag


def stage(setup: Setup) -> Stage:
    site, random = site_in(setup), setup.random("scenery")
    (flag_x, _), middle = site.flag, WIDTH / 2
    base = site.ground.height(flag_x)
    x, y = middle + EARTH_DEPTH * (flag_x - middle) + EARTH_PLACE[0], base + EARTH_PLACE[1]
    earth = Layer([Sprite(x=x, y=-y, art="lander/earth", size=EARTH_SIZE, opacity=0.5)], EARTH_DEPTH)
    ranges = [
        Layer([_land(_skyline(RANGE_FOOT * base, height, random), fill)], depth)
        for depth, height, fill in RANGES
    ]
    ground = Layer([*_ground(site.ground), *_craters(site.ground, random)])
    return Stage(
        bounds=BOUNDS,
        sky=SKY,
        stars=True,
        layers=[earth, *ranges, ground],
        minimap=not setup.level.stars,
        close_up=CLOSE_UP,
    )


def _land(outline: list[Point], fill: str, rim_width: float = 0.0) -> Path:
    left, right = -OVERSCAN, WIDTH + OVERSCAN
    edge = [(left, outline[0][1]), *outline, (right, outline[-1][1])]
    points = [(left, OVERSCAN), *((round(x, 1), round(-y, 1)) for x, y in edge), (right, OVERSCAN)]
    return Path(points=points, paint=RIM, width=rim_width, fill=fill)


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
    return [_land(points, ROCK, RIM_WIDTH), *bands]


def _craters(ground: Ground, random: Random) -> list[Shape]:
    craters: list[Shape] = []
    for n in range(CRATERS):
        x, size = (n + random.uniform(0.2, 0.8)) * WIDTH / CRATERS, random.uniform(14, 44)
        surface = min(ground.height(x + side * size) for side in (-1, -0.5, 0, 0.5, 1))
        craters.append(
            Sprite(x=x, y=size / 2 + random.uniform(8, 130) - surface, art="lander/crater", size=size)
        )
    return craters
