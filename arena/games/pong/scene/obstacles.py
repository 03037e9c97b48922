"""Bumpers, spinners, pucks and bricks."""

from arena.engine.palette import GOLD, GOOD, WHITE
from arena.engine.scene import Box, Disc, Shape, Sprite
from arena.games.pong.level import Brick, Bumper, Level, Spinner
from arena.games.pong.scene.court import ACCENT, PINK, VIOLET
from arena.games.pong.scene.keys import Key
from arena.games.pong.state import Obstacles

DEEP_VIOLET = "#352a80"
DEEP_GOLD = "#6b4a12"
RIM = 2.5


def obstacles(level: Level, now: Obstacles) -> list[Shape]:
    shapes = [_bumper(bumper, is_lit) for bumper, is_lit in zip(level.bumpers, now.lit, strict=True)]
    for number, (spinner, angle) in enumerate(zip(level.spinners, now.spinners, strict=True)):
        shapes += _spinner(spinner, number, angle)
    for number, (puck, (x, y)) in enumerate(zip(level.pucks, now.pucks, strict=True)):
        size = 2 * puck.radius
        shapes.append(
            Sprite(x=x, y=y, key=Key.PUCK + number, art="pong/puck", size=size, paint=GOOD, glow=size)
        )
    for brick, stands in zip(level.bricks(), now.bricks, strict=True):
        if stands:
            shapes += _brick(brick)
    return shapes


def _bumper(bumper: Bumper, is_lit: bool) -> Shape:
    size = 2 * bumper.radius
    paint, glow = (WHITE, 1.6 * size) if is_lit else (PINK, 1.1 * size)
    return Sprite(x=bumper.x, y=bumper.y, art="pong/bumper", size=size, paint=paint, glow=glow)


def _spinner(spinner: Spinner, number: int, angle: float) -> list[Shape]:
    x, y = spinner.x, spinner.y

    def bar(key: int, inset: float, paint: str) -> Box:
        width, height = 2 * (spinner.radius - inset), spinner.thickness - 2 * inset
        return Box(x=x, y=y, key=key, width=width, height=height, angle=angle, corner=height / 2, paint=paint)

    hub = Disc(x=x, y=y, radius=spinner.thickness / 4, paint=ACCENT, glow=spinner.thickness * 1.5)
    return [bar(Key.SPINNER + number, 0, VIOLET), bar(Key.SPINNER_CORE + number, RIM, DEEP_VIOLET), hub]


def _brick(brick: Brick) -> list[Shape]:
    x, y, width, height = brick.x, brick.y, brick.width, brick.height
    if brick.prize:
        return [
            Box(x=x, y=y, width=width, height=height, corner=3, paint=GOLD, glow=max(width, height) * 0.7),
            Sprite(x=x, y=y, art="pong/prize", size=min(width, height / 2) * 0.6, paint=DEEP_GOLD),
        ]
    return [
        Box(x=x, y=y, width=width, height=height, corner=3, paint=VIOLET),
        Box(x=x, y=y, width=width - 2 * RIM, height=height - 2 * RIM, corner=1, paint=DEEP_VIOLET),
    ]
