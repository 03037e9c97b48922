"""One tick's picture."""

import math
from heapq import nsmallest

from arena.engine.palette import GOLD
from arena.engine.scene import Disc, Rect, Scene, Shape, Sprite, Tag
from arena.games.lander.ground import Point
from arena.games.lander.level import Setup
from arena.games.lander.rules.score import distance, flag_in
from arena.games.lander.scene import craft, hud, party
from arena.games.lander.scene.camera import FLAG_HEIGHT, followed, frame, frame_stars, view_width
from arena.games.lander.scene.fan import fanned_out
from arena.games.lander.site import site_in
from arena.games.lander.state import Lander, Snapshot

CARDS_IN_A_CROWD = 12  # or one for each person
TAGS_IN_A_CROWD = 3
MAX_LIT = 4  # more glows and trails than this merge into a white blot
MAX_SPRITES = 24  # any more make a crowd, and are dots
TRUE_SIZE_WIDTH = 460.0  # in wider views than this, things are drawn larger than life
GROWTH = 0.9  # the power of the view's width by which they grow
CLOSE_UP = 1.6  # the zoom below which the flag's label would only hide the landing
LINGER_TICKS = 60  # the camera stays with a crash or a landing
FLAG_KEY = -1


def scene(setup: Setup, snapshot: Snapshot) -> Scene:
    site, level = site_in(setup), setup.level
    flag = flag_in(snapshot, site.flag)
    leaders = _leaders(snapshot.landers, flag)
    crowded = len(snapshot.landers) > MAX_SPRITES
    people = sum(snapshot.landers[seat].by_hand for seat in leaders)
    carded = leaders[: max(people, CARDS_IN_A_CROWD)] if crowded else leaders
    camera = _camera(setup, snapshot, carded, flag)
    drawn = fanned_out(setup, snapshot, craft.SIZE * _zoom(camera))
    if drawn is not snapshot:
        camera = _camera(setup, drawn, carded, flag)
    landers, zoom = drawn.landers, _zoom(camera)

    shapes = party.shapes(setup, drawn, camera) + _flag(flag, level.bullseye, zoom)
    if not snapshot.stars and (zoom > CLOSE_UP or not 0 < flag[0] - camera.left < camera.width):
        shapes.append(Tag(x=flag[0], y=-flag[1] - FLAG_HEIGHT * zoom, key=FLAG_KEY, text="Flag", paint=GOLD))
    others = sorted(set(range(len(landers))).difference(leaders))
    shapes += [craft.dot(seat, landers[seat], zoom) for seat in others if not landers[seat].crashed]
    for seat in sorted(leaders):
        shapes += craft.shapes(seat, landers[seat], snapshot.tick, zoom, lit=len(landers) <= MAX_LIT)
    for seat in leaders[: max(people, TAGS_IN_A_CROWD)] if crowded else leaders:
        shapes.append(craft.tag(seat, landers[seat], zoom, hud.warning(setup, snapshot, seat, site)))

    status = hud.clock(setup, snapshot) + hud.windsock(setup, snapshot)
    if crowded:
        status += f" · {sum(not lander.done for lander in landers)} flying"
    cards = [hud.card(setup, snapshot, seat, distance(snapshot, seat, site.flag)) for seat in sorted(carded)]
    return Scene(shapes=shapes, cards=cards, status=status, banner=hud.banner(setup, snapshot), camera=camera)


def _camera(setup: Setup, snapshot: Snapshot, seats: list[int], flag: Point) -> Rect:
    site, level = site_in(setup), setup.level
    if level.stars and level.course:
        return frame_stars(site, level.course.distance)
    landers = [snapshot.landers[seat] for seat in seats]
    news = [lander for lander in landers if _is_news(lander, snapshot.tick)]
    return frame(followed(news or landers[:1], flag), flag, site.ground)


def _zoom(camera: Rect) -> float:
    return math.pow(max(1.0, view_width(camera) / TRUE_SIZE_WIDTH), GROWTH)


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
