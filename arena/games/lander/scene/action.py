"""One tick's picture."""

import math
from heapq import nsmallest

from arena.engine.palette import FIRE, GOLD, WHITE
from arena.engine.scene import Box, Disc, Scene, Shape, Sprite, Tag
from arena.games.lander.ground import Point
from arena.games.lander.level import Setup
from arena.games.lander.rules.craft import LEGS
from arena.games.lander.rules.score import distance, flag_in
from arena.games.lander.scene import hud, party
from arena.games.lander.scene.camera import frame
from arena.games.lander.site import site_of
from arena.games.lander.state import Lander, Snapshot

MAX_CARDS = 12
MAX_TAGS_IN_A_CROWD = 3
MAX_LIT = 4  # more glows and trails than this merge into a white blot
MAX_SPRITES = 20  # the rest are dots
LANDER_SIZE = 20.0  # of the drawing, which has a margin round the hull
TRUE_SIZE_WIDTH = 640.0  # in wider views than this, things are drawn larger than life
SCREEN_SHAPE = 2.0
FLAG_SIZE = 40.0
FLAME_SIZES = {"half": 22.0, "full": 36.0}
FLICKER = (1.0, 0.88, 1.1)
TRAIL_SECONDS = 1.5
KEYS_A_SEAT = 4  # hull, flame, glow and puff
FLAG_KEY = -1


def scene(setup: Setup, snapshot: Snapshot) -> Scene:
    site, landers = site_of(setup.level, setup.seed), snapshot.landers
    flag = flag_in(snapshot, site.flag)
    leaders = _leaders(landers, flag)
    carded = sorted(leaders[:MAX_CARDS])
    crowded = len(landers) > MAX_CARDS
    flying = [landers[seat] for seat in carded if not landers[seat].done]
    camera = frame(flying or [landers[leaders[0]]], flag, site.ground)
    zoom = max(1.0, max(camera.width, SCREEN_SHAPE * camera.height) / TRUE_SIZE_WIDTH) ** 0.8

    shapes = party.shapes(setup, snapshot, camera) + _flag(flag, setup.level.bullseye, zoom)
    shapes += _dots(landers, set(leaders), zoom)
    for seat in sorted(leaders):
        shapes += _lander(seat, landers[seat], snapshot.tick, zoom, lit=len(landers) <= MAX_LIT)
    for seat in leaders[: MAX_TAGS_IN_A_CROWD if crowded else MAX_CARDS]:
        lander, text = landers[seat], hud.warning(setup, snapshot, seat, site)
        top = lander.y - LEGS + LANDER_SIZE * zoom
        shapes.append(Tag(x=lander.x, y=-top, key=seat, seat=seat, paint=seat, text=text))

    status = hud.clock(setup, snapshot) + hud.windsock(setup, snapshot)
    if crowded:
        status += f" · {sum(not lander.done for lander in landers)} flying"
    cards = [hud.card(setup, seat, landers[seat], distance(snapshot, seat, site.flag)) for seat in carded]
    return Scene(shapes=shapes, cards=cards, status=status, camera=camera)


def _leaders(landers: list[Lander], flag: Point) -> list[int]:
    """The seats that are drawn in full: nearest the flag first, and wrecks last."""
    x, y = flag
    order = [
        (lander.crashed, math.hypot(lander.x - x, lander.y - y), seat) for seat, lander in enumerate(landers)
    ]
    return [seat for _, _, seat in nsmallest(MAX_SPRITES, order)]


def _flag(flag: Point, bullseye: float, zoom: float) -> list[Shape]:
    x, y, size = flag[0], -flag[1], FLAG_SIZE * zoom
    return [
        Disc(x=x, y=y, key=FLAG_KEY, radius=bullseye, paint=f"{GOLD}22", glow=size),
        Disc(x=x, y=y, key=FLAG_KEY - 1, radius=bullseye, outline=0.6, paint=f"{GOLD}b0"),
        Sprite(x=x, y=y - size / 2, key=FLAG_KEY, art="lander/flag", size=size),
        Tag(x=x, y=y - size, key=FLAG_KEY, text="Flag", paint=GOLD),
    ]


def _dots(landers: list[Lander], drawn: set[int], zoom: float) -> list[Shape]:
    return [
        Disc(x=round(lander.x, 1), y=round(-lander.y, 1), key=seat * KEYS_A_SEAT, radius=3 * zoom, paint=seat)
        for seat, lander in enumerate(landers)
        if seat not in drawn and not lander.crashed
    ]


def _lander(seat: int, lander: Lander, tick: int, zoom: float, lit: bool) -> list[Shape]:
    sin, cos, key, angle = math.sin(lander.angle), math.cos(lander.angle), seat * KEYS_A_SEAT, -lander.angle

    def place(across: float, up: float) -> Point:
        """A point of the drawing, which grows from its feet so that they stay where they really are."""
        across, up = across * zoom, (up + LEGS) * zoom - LEGS
        return lander.x + across * cos - up * sin, -(lander.y + across * sin + up * cos)

    shapes: list[Shape] = []
    if lander.engine != "off":
        size = FLAME_SIZES[lander.engine] * FLICKER[(tick + seat) % len(FLICKER)] * zoom
        x, y = place(0, -5)
        shapes.append(Sprite(x=x, y=y, key=key + 1, art="lander/flame", size=size, angle=angle))
        if lit:
            x, y = place(0, -12)
            shapes.append(Disc(x=x, y=y, key=key + 2, radius=0, glow=0.6 * size, paint=FIRE))
    if lander.rotation != "off":
        x, y = place(-7.5 if lander.rotation == "cw" else 7.5, 4.5)
        shapes.append(
            Box(
                x=x,
                y=y,
                key=key + (lander.rotation == "cw"),
                width=4 * zoom,
                height=1.4 * zoom,
                corner=0.7 * zoom,
                angle=angle,
                paint=f"{WHITE}c0",
            )
        )
    x, y = place(0, 0)
    art, size = "lander/wreck" if lander.crashed else "lander/lander", LANDER_SIZE * zoom
    glow, trail = (0.8 * size, TRAIL_SECONDS) if lit and not lander.crashed else (0.0, 0.0)
    hull = Sprite(x=x, y=y, key=key, art=art, size=size, angle=angle, paint=seat, glow=glow, trail=trail)
    return [*shapes, hull]
