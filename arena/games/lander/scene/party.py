"""The things that only party levels have."""

import math

from arena.engine.palette import GOLD, MIST
from arena.engine.scene import Box, Rect, Shape, Sprite
from arena.games.lander.level import MAX_PLAYERS, Setup
from arena.games.lander.rules.parts import CRATE_SIZE, SHARD_SIZE
from arena.games.lander.scene.camera import view_width
from arena.games.lander.state import Lander, Snapshot, Star, Thing

PAD_KEY = -10
CRATE_KEYS, ROPE_KEYS, SHARD_KEYS, STREAK_KEYS = (n * 10 * MAX_PLAYERS for n in range(1, 5))
STAR_KEYS = -100  # and down
STAR_SIZE = 34.0
PAD_DRAWING_SHAPE = 0.3  # its height for each unit of width; the deck is its top edge
ROPE_WIDTH = 0.8
STREAKS = 36
STREAK_COLOUR, STREAK_ALPHA = "#9fd8ff", 150
STREAK_WIDTH, STREAK_LENGTH, STREAK_TRAVEL = 0.0017, 0.07, 0.3  # shares of the view, at full force
STREAK_TICKS = 40  # for which each lasts
GOLDEN = 0.618034  # multiples of these two scatter evenly over the view
SILVER = 0.414214


def shapes(setup: Setup, snapshot: Snapshot, camera: Rect) -> list[Shape]:
    level, solids = setup.level, snapshot.solids
    found: list[Shape] = []
    if level.wind and snapshot.wind:
        found += _streaks(snapshot.wind / level.wind.strength, snapshot.tick, camera)
    found += [_star(star, snapshot.tick) for star in snapshot.stars]
    if not solids:
        return found
    if solids.pad and level.ferry:
        found.append(_pad(solids.pad, level.ferry.width))
    for seat, crate in enumerate(solids.crates):
        if not snapshot.landers[seat].crashed:
            found.append(_rope(seat, snapshot.landers[seat], crate))
        found.append(_sprite(crate, CRATE_KEYS + seat, "lander/crate", CRATE_SIZE, seat))
    for n, shard in enumerate(solids.shards):
        found.append(_sprite(shard.thing, SHARD_KEYS + n, "lander/shard", SHARD_SIZE[0], shard.seat))
    return found


def _sprite(thing: Thing, key: int, art: str, size: float, seat: int) -> Sprite:
    return Sprite(x=thing.x, y=-thing.y, key=key, art=art, size=size, angle=-thing.angle, paint=seat)


def _star(star: Star, tick: int) -> Sprite:
    return Sprite(
        x=star.x,
        y=-star.y,
        key=STAR_KEYS - star.id,
        art="lander/star",
        size=STAR_SIZE,
        angle=0.2 * math.sin(tick * 0.06 + star.id),
        paint=GOLD,
        glow=STAR_SIZE,
    )


def _pad(pad: Thing, width: float) -> Sprite:
    return Sprite(x=pad.x, y=width * PAD_DRAWING_SHAPE / 2 - pad.y, key=PAD_KEY, art="lander/pad", size=width)


def _rope(seat: int, lander: Lander, crate: Thing) -> Box:
    """A box, since that glides between ticks with what it joins."""
    x, y = crate.x - CRATE_SIZE / 2 * math.sin(crate.angle), crate.y + CRATE_SIZE / 2 * math.cos(crate.angle)
    dx, dy = x - lander.x, y - lander.y
    return Box(
        x=x - dx / 2,
        y=dy / 2 - y,
        key=ROPE_KEYS + seat,
        width=math.hypot(dx, dy),
        height=ROPE_WIDTH,
        angle=-math.atan2(dy, dx),
        paint=MIST,
    )


def _streaks(force: float, tick: int, camera: Rect) -> list[Shape]:
    """Dust that blows across the view, longer and faster the stronger the wind: `force` is from -1 to 1."""
    scale, middle = view_width(camera), camera.left + camera.width / 2
    streaks: list[Shape] = []
    for n in range(STREAKS):
        life, age = divmod(tick / STREAK_TICKS + n / STREAKS + 1, 1)
        number = int(life) * STREAKS + n
        streaks.append(
            Box(
                x=middle + scale * (number * GOLDEN % 1 - 0.5 + STREAK_TRAVEL * force * (age - 0.5)),
                y=camera.top + camera.height * (number * SILVER % 1),
                key=STREAK_KEYS + number,
                width=scale * (STREAK_WIDTH + STREAK_LENGTH * abs(force)),
                height=scale * STREAK_WIDTH,
                paint=f"{STREAK_COLOUR}{round(STREAK_ALPHA * math.sin(math.pi * age)):02x}",
            )
        )
    return streaks
