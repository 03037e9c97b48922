"""The neon court."""

from math import pi

from arena.engine.palette import NIGHT, WHITE
from arena.engine.scene import Box, Disc, Layer, Paint, Path, Rect, Shape, Sprite, Stage
from arena.games.pong.level import Court, Setup

ACCENT = "#7df9ff"
PINK = "#ff5fd2"
VIOLET = "#9d8cff"
FLOOR = "#0d1433"
SIDE_MARGIN = 18
TOP_MARGIN = 16
RACK_MARGIN = 46  # below the court, for the missiles in stock
GRID = 40
DASH = 24
GOAL_ART_ASPECT = 0.2
NEON = ((16, "10"), (10, "20"), (6, "50"), (2.5, "ff"))  # a tube's width and opacity, from the outside in


def stage(setup: Setup) -> Stage:
    court = setup.level.court
    below = RACK_MARGIN if setup.level.missiles.stock else TOP_MARGIN
    bounds = Rect(-SIDE_MARGIN, -TOP_MARGIN, court.width + 2 * SIDE_MARGIN, court.height + TOP_MARGIN + below)
    shapes = [*_floor(court), *_markings(court), _goal(court, 0), _goal(court, 1), *_rails(court)]
    for bar in setup.level.spinners:
        shapes.append(Disc(x=bar.x, y=bar.y, radius=bar.radius, paint=VIOLET + "14"))
        shapes.append(Disc(x=bar.x, y=bar.y, radius=bar.radius, outline=1.5, paint=VIOLET + "48"))
    return Stage(bounds=bounds, sky=(NIGHT, "#151038"), stars=True, layers=[Layer(shapes)])


def _floor(court: Court) -> list[Shape]:
    x, y = court.width / 2, court.height / 2
    shapes: list[Shape] = [
        Box(x=x, y=y, width=court.width, height=court.height, paint=FLOOR),
        Disc(x=x, y=y, radius=0, glow=min(x, y), paint="#2a3fa060"),
    ]
    line = "#5d7bff2c"
    shapes += [_line(at, 0, at, court.height, line, 1) for at in range(int(x) % GRID, court.width, GRID)]
    shapes += [_line(0, at, court.width, at, line, 1) for at in range(int(y) % GRID, court.height, GRID)]
    return shapes


def _markings(court: Court) -> list[Shape]:
    x, y, paint = court.width / 2, court.height / 2, ACCENT + "58"
    ring = court.height / 8
    shapes: list[Shape] = [Disc(x=x, y=y, radius=ring, outline=2.5, paint=paint)]
    for offset in range(int(ring) + DASH // 2, int(y) - DASH // 4, DASH):
        for height in (y - offset, y + offset):
            shapes.append(Box(x=x, y=height, width=3, height=DASH / 2, corner=1.5, paint=paint))
    return shapes


def _goal(court: Court, seat: int) -> Shape:
    depth = court.height * GOAL_ART_ASPECT
    x = court.width - depth / 2 if seat else depth / 2
    return Sprite(art="pong/goal", x=x, y=court.height / 2, size=depth, angle=pi * seat, paint=seat)


def _rails(court: Court) -> list[Shape]:
    shapes: list[Shape] = []
    for y in (-2, court.height + 2):
        shapes += [_line(0, y, court.width, y, ACCENT + opacity, width) for width, opacity in NEON]
        shapes.append(_line(0, y, court.width, y, WHITE, 1))
    return shapes


def _line(x: float, y: float, to_x: float, to_y: float, paint: Paint, width: float) -> Path:
    return Path(points=[(x, y), (to_x, to_y)], paint=paint, width=width)
