"""The landing site that a seed gives. The order of the draws is part of the rules."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from weakref import finalize

from arena.games.lander.ground import WIDTH, Ground, Point
from arena.games.lander.level import Course, Level, Setup
from arena.games.lander.seeded import draws, round_half_up

BACKGROUND_WIDTH = 5000.0
BACKGROUND_LIFT = 50.0
PAD_ALTITUDE = 60.0
COURSE_ALTITUDE = 200.0  # of the start, over the highest ground on the way
COURSE_SPEED = 0.6
CLEARING_EDGE = 120.0  # over which the hills come back
GRID_GAP = 45.0  # between the starts of landers that collide
SPREAD_GAP = (125.0, 90.0)  # between spread starts, across and up
SPREAD_ROWS = 4
FUEL_A_UNIT_BACK = 0.6  # which scores about what the longer way costs a person
SPREAD_PLACES = 32  # any more landers share them
STARS_CEILING = 340.0  # over the ground at the flag
STARS_RELIEF = 70.0  # how far the hills under stars may rise or dip


@dataclass(frozen=True)
class Start:
    position: Point
    velocity: Point
    angle: float
    spare_fuel: float = 0.0


@dataclass(frozen=True)
class Site:
    ground: Ground
    far_heights: list[float]
    flag: Point
    start: Start

    @property
    def background(self) -> list[Point]:
        spacing = BACKGROUND_WIDTH / (len(self.far_heights) - 1)
        return [(n * spacing, y + BACKGROUND_LIFT) for n, y in enumerate(self.far_heights)]


def survey(level: Level, seed: str) -> Site:
    draw = draws(seed)
    ground = Ground(_ridge(draw, starters=9, passes=4))
    far = _ridge(draw, starters=8, passes=3)
    flag_point = round_half_up(436 * next(draw)) + 5
    start = Start(
        position=(8000 * next(draw) + 1000, 400 * next(draw) + 500),
        velocity=(4 * next(draw) - 2, 4 * next(draw) - 3),
        angle=0.7 * next(draw),
    )
    site = Site(ground, far, (flag_point * ground.spacing, ground.heights[flag_point]), start)
    if level.stars and level.course:
        site = _lower_hills(site, level.course.distance + COURSE_ALTITUDE)
    if level.ferry:
        (x, _), reach = site.flag, level.ferry.travel + level.ferry.width
        site = replace(site, flag=(x, max(ground.profile(x - reach, x + reach)) + PAD_ALTITUDE))
    return _shorten(site, level.course) if level.course else site


_sites: dict[int, Site] = {}  # by the id of a living setup


def site_in(setup: Setup) -> Site:
    """Views and scenes ask every tick, so it is kept for as long as the setup is."""
    site = _sites.get(id(setup))
    if site is None:
        site = _sites[id(setup)] = survey(setup.level, setup.seed)
        finalize(setup, _sites.pop, id(setup))
    return site


def shares_start(level: Level) -> bool:
    return not (level.spread or level.bumping or level.stars)


def stars_ceiling(site: Site) -> float:
    return site.ground.height(site.flag[0]) + STARS_CEILING


def start_of(setup: Setup, seat: int) -> Start:
    """Where landers have starts of their own, the seed draws their order."""
    site, level = site_in(setup), setup.level
    if shares_start(level):
        return site.start
    place = setup.random("grid").sample(range(setup.seats), setup.seats)[seat]
    (x, y), (vx, vy) = site.start.position, site.start.velocity
    offset = x - site.flag[0]
    if level.stars:  # across the sky, high and low in turn if they are many
        across = offset * ((2 * place + 1) / setup.seats - 1)
        drop = SPREAD_GAP[1] * (place % 2) * (setup.seats > 2 * SPREAD_ROWS)
        return Start((site.flag[0] + across, stars_ceiling(site) - drop), (0.0, 0.0), 0.0)
    if not level.bumping:  # in columns, one behind the other
        column, row = divmod(place % SPREAD_PLACES, SPREAD_ROWS)
        back, up = SPREAD_GAP[0] * column, SPREAD_GAP[1] * (row + column % 2 / 2)
        return Start((x + math.copysign(back, offset), y + up), (vx, vy), 0.0, FUEL_A_UNIT_BACK * back)
    # On both sides of the flag
    offset += math.copysign(GRID_GAP * (place // 2), offset)
    side = -1 if place % 2 else 1
    return Start((site.flag[0] + side * offset, y), (side * vx, vy), 0.0)


def _ridge(draw: Iterator[float], starters: int, passes: int) -> list[float]:
    source = [next(draw) for _ in range(starters)]
    values: list[float] = []  # never cleared, so that each pass repeats the earlier ones
    roughness = 0.5
    for _ in range(passes):
        values.append(source[0])
        for (a, b), chance in zip(pairwise(source), draw, strict=False):
            middle = (a + b) / 2 + (chance - 0.5) * roughness
            values += middle if middle < 1.0 else 1.0, b
        source = values.copy()
        roughness *= 1.1
    height = 200 + 300 * next(draw)
    next(draw), next(draw)
    short_wave, long_wave = 50 * next(draw), 130 * next(draw)
    heights = [
        (math.sin(n / long_wave) / 2 + 0.5) * ((math.sin(n / short_wave) / 2 + 0.5) * value) * height + 20
        for n, value in enumerate(values)
    ]
    return [0.0, *heights[1:-1], 0.0]


def _lower_hills(site: Site, reach: float) -> Site:
    """So that one screen holds the ground and the stars."""
    x, floor = site.flag
    relief = max(abs(height - floor) for height in site.ground.profile(x - reach, x + reach))
    kept = STARS_RELIEF / max(relief, STARS_RELIEF)
    return replace(site, ground=Ground([floor + kept * (height - floor) for height in site.ground.heights]))


def _shorten(site: Site, course: Course) -> Site:
    x, y = site.flag
    floor, cleared = site.ground.height(x), course.clearing + site.ground.spacing
    heights = site.ground.heights
    if course.clearing:
        wildness = [min(1.0, max(0.0, abs(at - x) - cleared) / CLEARING_EDGE) for at, _ in site.ground.points]
        heights = [floor + wild * (height - floor) for wild, height in zip(wildness, heights, strict=True)]
    ground = Ground([0.0, *heights[1:-1], 0.0])
    side = 1 if x < WIDTH / 2 else -1
    reach = course.distance + COURSE_ALTITUDE
    position = (
        x + side * course.distance,
        max(y, max(ground.profile(x - reach, x + reach))) + COURSE_ALTITUDE,
    )
    return replace(site, ground=ground, start=Start(position, (-side * COURSE_SPEED, 0.0), 0.0))
