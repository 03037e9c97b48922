"""Everything that moves, and the HUD."""

from math import hypot, pi

from arena.engine.palette import EDGE, FIRE, GOLD, WHITE, seat_colour
from arena.engine.scene import Box, Card, Disc, Gauge, Scene, Shape, Sprite, Text
from arena.games.pong.level import STEPS_A_SECOND, Level, Setup
from arena.games.pong.scene.court import ACCENT, PINK, VIOLET
from arena.games.pong.state import Obstacles, Snapshot

MISSILE_LENGTH = 30
RACK_PITCH = 44
RACK_DROP = 26  # below the court
CLOCK_SECONDS = 60  # the time left shows from here on

# Keys of what glides, with room for each kind's numbers.
BALL, PADDLES, PADDLE_CORES, SPINNERS, SPINNER_CORES, PUCKS, MISSILES = range(0, 7000, 1000)


def scene(setup: Setup, snapshot: Snapshot) -> Scene:
    level = setup.level
    shapes = _score(level, snapshot) if level.points > 1 else []
    if level.has_obstacles:
        shapes += _obstacles(level, snapshot.obstacles)
    for seat in range(2):
        shapes += _paddle(level, snapshot, seat) + _rack(level, snapshot, seat)
    shapes += _missiles(level, snapshot)
    shapes.append(_ball(level, snapshot))
    is_match_point = any(side.points == level.points - 1 for side in snapshot.sides)
    return Scene(
        shapes=shapes,
        cards=[_card(level, snapshot, seat) for seat in range(2)],
        status=_status(level, snapshot),
        banner="Match point" if snapshot.serving and is_match_point else "",
    )


def _score(level: Level, snapshot: Snapshot) -> list[Shape]:
    court, opacity = level.court, "c0" if snapshot.serving else "30"
    return [
        Text(
            x=court.width * across,
            y=court.height / 2,
            text=str(snapshot.sides[seat].points),
            size=court.height / 4,
            paint=seat_colour(seat) + opacity,
        )
        for seat, across in enumerate((0.25, 0.75))
    ]


def _paddle(level: Level, snapshot: Snapshot, seat: int) -> list[Shape]:
    width, height = level.paddles.width, level.paddles.height
    x, y = level.court.width - width / 2 if seat else width / 2, snapshot.sides[seat].y + height / 2
    return [
        Box(x=x, y=y, key=PADDLES + seat, width=width, height=height, corner=3, paint=seat, glow=height),
        Box(x=x, y=y, key=PADDLE_CORES + seat, width=width / 4, height=height - width, corner=1, paint=WHITE),
    ]


def _ball(level: Level, snapshot: Snapshot) -> Shape:
    x, y, _, _ = snapshot.ball
    radius = level.ball.radius
    # A key for each point, so that it does not glide from the goal to the next serve.
    key = BALL + sum(side.points for side in snapshot.sides)
    return Disc(x=x, y=y, key=key, radius=radius, paint=WHITE, glow=radius * 5, trail=0.45)


def _missiles(level: Level, snapshot: Snapshot) -> list[Shape]:
    shapes: list[Shape] = []
    for missile in snapshot.missiles:
        x, y, seat, key = missile.x, missile.y, missile.seat, MISSILES + missile.number
        tail = x - MISSILE_LENGTH / 2 * (1 - 2 * seat)
        shapes += [
            Sprite(x=level.court.width * (1 - seat), y=y, art="pong/target", size=26, paint=FIRE),
            Disc(x=tail, y=y, key=key, radius=3, paint=FIRE, glow=22, trail=0.3),
            Sprite(x=x, y=y, key=key, art="pong/missile", size=MISSILE_LENGTH, angle=pi * seat, paint=seat),
        ]
    return shapes


def _rack(level: Level, snapshot: Snapshot, seat: int) -> list[Shape]:
    """A slot for each missile that the seat can hold."""
    shapes: list[Shape] = []
    for slot in range(level.missiles.stock):
        inset = RACK_PITCH * (slot + 0.5)
        is_full = slot < snapshot.sides[seat].stock
        shapes.append(
            Sprite(
                x=level.court.width - inset if seat else inset,
                y=level.court.height + RACK_DROP,
                art="pong/missile",
                size=RACK_PITCH - 6,
                angle=pi * seat,
                paint=seat if is_full else EDGE,
                opacity=1.0 if is_full else 0.25,
                glow=RACK_PITCH / 2 if is_full else 0.0,
            )
        )
    return shapes


def _obstacles(level: Level, now: Obstacles) -> list[Shape]:
    shapes: list[Shape] = []
    for bumper, is_lit in zip(level.bumpers, now.lit, strict=True):
        paint, glow = (WHITE, 3.0) if is_lit else (PINK, 1.9)
        size = 2 * bumper.radius
        shapes.append(
            Sprite(x=bumper.x, y=bumper.y, art="pong/bumper", size=size, paint=paint, glow=glow * size / 2)
        )
    for number, (bar, angle) in enumerate(zip(level.spinners, now.spinners, strict=True)):
        length, thick = 2 * bar.radius, bar.thickness
        shapes.append(Disc(x=bar.x, y=bar.y, radius=bar.radius, outline=1.5, paint=VIOLET + "38"))
        for key, inset, paint in ((SPINNERS, 0, VIOLET), (SPINNER_CORES, thick * 0.3, "#2a2166")):
            width, height = length - inset, thick - inset
            shapes.append(
                Box(
                    x=bar.x,
                    y=bar.y,
                    key=key + number,
                    width=width,
                    height=height,
                    angle=angle,
                    corner=height / 2,
                    paint=paint,
                )
            )
        shapes.append(Disc(x=bar.x, y=bar.y, radius=thick / 4, paint=ACCENT, glow=thick * 1.5))
    for number, (puck, (x, y)) in enumerate(zip(level.pucks, now.pucks, strict=True)):
        size = 2 * puck.radius
        shapes.append(
            Sprite(x=x, y=y, key=PUCKS + number, art="pong/puck", size=size, paint="#2fe0b0", glow=size * 0.9)
        )
    for brick, stands in zip(level.bricks(), now.bricks, strict=True):
        if stands:
            paint = GOLD if brick.prize else VIOLET
            for inset, fill in ((0, paint), (4, "#0a0e1f70")):
                width, height = brick.width - inset, brick.height - inset
                shapes.append(
                    Box(x=brick.x, y=brick.y, width=width, height=height, corner=3 - inset / 2, paint=fill)
                )
    return shapes


def _card(level: Level, snapshot: Snapshot, seat: int) -> Card:
    side, missiles = snapshot.sides[seat], level.missiles
    gauges = []
    if missiles.stock:
        steps = missiles.every_seconds * STEPS_A_SECOND
        loaded = min(1.0, (side.stock + snapshot.tick % steps / steps) / missiles.stock)
        under_fire = any(missile.seat != seat for missile in snapshot.missiles)
        gauges.append(Gauge("Missiles", f"{side.stock} of {missiles.stock}", round(loaded, 2), under_fire))
    return Card(seat, str(side.points) if level.points > 1 else "", gauges)


def _status(level: Level, snapshot: Snapshot) -> str:
    seconds_left = level.minutes * 60 - snapshot.tick // STEPS_A_SECOND
    if seconds_left <= CLOCK_SECONDS:
        return f"{seconds_left} s left"
    if level.points > 1:
        return f"First to {level.points}"
    return f"Ball speed {hypot(*snapshot.ball[2:]):.1f}"
