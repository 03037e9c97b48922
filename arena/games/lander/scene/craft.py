"""A lander, drawn in full or as a dot."""

import math

from arena.engine.palette import FIRE
from arena.engine.scene import Disc, Shape, Sprite, Tag
from arena.games.lander.ground import Point
from arena.games.lander.rules.craft import LEGS
from arena.games.lander.state import Lander

SIZE = 20.0  # of the drawing, which has a margin round the hull
GLOW = 16.0
DOT_RADIUS = 3.0
TRAIL_SECONDS = 1.5
FLAME_SIZES = {"half": 22.0, "full": 36.0}
FLICKER = (1.0, 0.88, 1.1)
PUFF_SIZE = 11.0
# Points of the drawing
NOZZLE, FLAME_HEART = (0.0, -5.0), (0.0, -12.0)
THRUSTERS = {"cw": (-5.5, 4.5), "ccw": (5.5, 4.5)}

HULL, FLAME, CW_PUFF, CCW_PUFF = _PARTS = range(4)


def dot(seat: int, lander: Lander, zoom: float) -> Disc:
    x, y = round(lander.x, 1), round(-lander.y, 1)
    return Disc(x=x, y=y, key=_key(seat, HULL), radius=DOT_RADIUS * zoom, paint=seat)


def tag(seat: int, lander: Lander, zoom: float, warning: str) -> Tag:
    return Tag(x=lander.x, y=LEGS - SIZE * zoom - lander.y, key=seat, seat=seat, paint=seat, text=warning)


def shapes(seat: int, lander: Lander, tick: int, zoom: float, lit: bool) -> list[Shape]:
    def sprite(
        part: int, art: str, point: Point, size: float, turn: float = 0.0, light: bool = False
    ) -> Sprite:
        x, y = _place(lander, point, zoom)
        return Sprite(
            x=x,
            y=y,
            key=_key(seat, part),
            art=f"lander/{art}",
            size=size * zoom,
            angle=turn - lander.angle,
            paint=seat,
            glow=light * GLOW * zoom,
            trail=light * TRAIL_SECONDS,
        )

    if lander.crashed:
        return [sprite(HULL, "wreck", (0, 0), SIZE)]
    found: list[Shape] = []
    if lander.engine != "off":
        size = FLAME_SIZES[lander.engine] * FLICKER[(tick + seat) % len(FLICKER)]
        found.append(sprite(FLAME, "flame", NOZZLE, size))
        if lit:
            x, y = _place(lander, FLAME_HEART, zoom)
            found.append(Disc(x=x, y=y, key=_key(seat, FLAME), radius=0, glow=size * zoom / 2, paint=FIRE))
    if lander.rotation != "off":
        part, turn = (CW_PUFF, math.pi / 2) if lander.rotation == "cw" else (CCW_PUFF, -math.pi / 2)
        found.append(sprite(part, "flame", THRUSTERS[lander.rotation], PUFF_SIZE, turn))
    return [*found, sprite(HULL, "lander", (0, 0), SIZE, light=lit)]


def _key(seat: int, part: int) -> int:
    return seat * len(_PARTS) + part


def _place(lander: Lander, point: Point, zoom: float) -> Point:
    """The drawing grows from its feet, so that they stay where they really are."""
    sin, cos = math.sin(lander.angle), math.cos(lander.angle)
    across, up = point[0] * zoom, (point[1] + LEGS) * zoom - LEGS
    return lander.x + across * cos - up * sin, -(lander.y + across * sin + up * cos)
