"""One tick's picture."""

import math
from heapq import nsmallest

from arena.engine.palette import GOLD
from arena.engine.scene import Disc, Scene, Shape, Sprite, Tag
from arena.games.lander.ground import Point
from arena.games.lander.level import Setup
from arena.games.lander.rules.score import distance, flag_in
from arena.games.lander.scene import craft, hud, party
from arena.games.lander.scene.camera import FLAG_HEIGHT, frame, view_width
from arena.games.lander.site import site_in
from arena.games.lander.state import Lander, Snapshot

MAX_CARDS = 12
MAX_TAGS_IN_A_CROWD = 3
MAX_LIT = 4  # more glows and trails than this merge into a white blot
MAX_SPRITES = 20  # the rest are dots
TRUE_SIZE_WIDTH = 640.0  # in wider views than this, things are drawn larger than life
GROWTH = 0.8  # the power of the view's width by which they grow
CLOSE_UP = 1.2  # the zoom below which the flag's label would only hide the landing
LINGER_TICKS = 60  # the camera stays with a crash or a landing
FLAG_KEY = -1


def scene(setup: Setup, snapshot: Snapshot) -> Scene:
    site, landers = site_in(setup), snapshot.landers
    flag = flag_in(snapshot, site.flag)
    leaders = _leaders(landers, flag)
    carded = sorted(leaders[:MAX_CARDS])
    crowded = len(landers) > MAX_CARDS
    news = [landers[seat] for seat in carded if _is_news(landers[seat], snapshot.tick)]
    people = [lander for lander in news if lander.by_hand] if crowded else []
    camera = frame(people or news or [landers[leaders[0]]], flag, site.ground)
    zoom = max(1.0, view_width(camera) / TRUE_SIZE_WIDTH) ** GROWTH

    shapes = party.shapes(setup, snapshot, camera) + _flag(flag, setup.level.bullseye, zoom)
    if zoom > CLOSE_UP or not 0 < flag[0] - camera.left < camera.width:
        shapes.append(Tag(x=flag[0], y=-flag[1] - FLAG_HEIGHT * zoom, key=FLAG_KEY, text="Flag", paint=GOLD))
    others = sorted(set(range(len(landers))).difference(leaders))
    shapes += [craft.dot(seat, landers[seat], zoom) for seat in others if not landers[seat].crashed]
    for seat in sorted(leaders):
        shapes += craft.shapes(seat, landers[seat], snapshot.tick, zoom, lit=len(landers) <= MAX_LIT)
    tags = max(MAX_TAGS_IN_A_CROWD, sum(landers[seat].by_hand for seat in carded)) if crowded else MAX_CARDS
    for seat in leaders[:tags]:
        shapes.append(craft.tag(seat, landers[seat], zoom, hud.warning(setup, snapshot, seat, site)))

    status = hud.clock(setup, snapshot) + hud.windsock(setup, snapshot)
    if crowded:
        status += f" · {sum(not lander.done for lander in landers)} flying"
    cards = [hud.card(setup, seat, landers[seat], distance(snapshot, seat, site.flag)) for seat in carded]
    return Scene(shapes=shapes, cards=cards, status=status, camera=camera)


def _is_news(lander: Lander, tick: int) -> bool:
    return not lander.done or (lander.down_at is not None and tick - lander.down_at < LINGER_TICKS)


def _leaders(landers: list[Lander], flag: Point) -> list[int]:
    """The seats that are drawn in full: people first, then the nearest to the flag, and wrecks last."""
    x, y = flag
    order = [
        (not lander.by_hand, lander.crashed, math.hypot(lander.x - x, lander.y - y), seat)
        for seat, lander in enumerate(landers)
    ]
    return [seat for *_, seat in nsmallest(MAX_SPRITES, order)]


def _flag(flag: Point, bullseye: float, zoom: float) -> list[Shape]:
    x, y, size = flag[0], -flag[1], FLAG_HEIGHT * zoom
    return [
        Disc(x=x, y=y, key=FLAG_KEY, radius=bullseye, paint=f"{GOLD}22", glow=size),
        Disc(x=x, y=y, key=FLAG_KEY - 1, radius=bullseye, outline=0.6, paint=f"{GOLD}b0"),
        Sprite(x=x, y=y - size / 2, key=FLAG_KEY, art="lander/flag", size=size),
    ]
