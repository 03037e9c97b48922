"""Everything that moves, and the HUD."""

from math import pi

from arena.engine.palette import FIRE, WHITE
from arena.engine.scene import Box, Card, Disc, Gauge, Scene, Shape, Sprite, Tag, Text
from arena.games.pong.level import STEPS_A_SECOND, Level, Setup
from arena.games.pong.scene.keys import Key
from arena.games.pong.scene.obstacles import obstacles
from arena.games.pong.state import Snapshot

EMPTY_SLOT = "#4a5890"
MISSILE_LENGTH = 34
RACK_PITCH = 44
RACK_DROP = 26  # below the court
NAME_INSET = 0.07  # of the court's width
NAME_LIFT = 7  # clear of the rail
CLOCK_SECONDS = 30  # the time left shows from here on


def scene(setup: Setup, snapshot: Snapshot) -> Scene:
    level = setup.level
    shapes = _score(level, snapshot) if level.points > 1 else []
    if level.has_obstacles:
        shapes += obstacles(level, snapshot.obstacles)
    for seat in range(2):
        shapes += _paddle(level, snapshot, seat) + _rack(level, snapshot, seat) + [_name(level, seat)]
    shapes += _missiles(level, snapshot)
    shapes += _ball(level, snapshot)
    is_match_point = any(side.points == level.points - 1 for side in snapshot.sides)
    return Scene(
        shapes=shapes,
        cards=[_card(level, snapshot, seat) for seat in range(2)],
        status=_status(level, snapshot),
        banner="Match point" if snapshot.serving and is_match_point else "",
    )


def _score(level: Level, snapshot: Snapshot) -> list[Shape]:
    court = level.court
    size = court.height / 6
    return [
        Text(x=court.width / 2 + way * size, y=0.7 * size, text=str(side.points), size=size, paint=seat)
        for seat, (way, side) in enumerate(zip((-1, 1), snapshot.sides, strict=True))
    ]


def _name(level: Level, seat: int) -> Tag:
    """At the paddle's end, but above the court, where it never hides the ball."""
    inset = level.court.width * NAME_INSET
    return Tag(x=level.court.width - inset if seat else inset, y=-NAME_LIFT, key=seat, seat=seat, paint=seat)


def _paddle(level: Level, snapshot: Snapshot, seat: int) -> list[Shape]:
    width, height = level.paddles.width, level.paddles.height
    x, y = level.court.width - width / 2 if seat else width / 2, snapshot.sides[seat].y + height / 2
    return [
        Box(x=x, y=y, key=Key.PADDLE + seat, width=width, height=height, corner=3, paint=seat, glow=height),
        Box(
            x=x,
            y=y,
            key=Key.PADDLE_CORE + seat,
            width=width / 4,
            height=height - width,
            corner=1,
            paint=WHITE,
        ),
    ]


def _ball(level: Level, snapshot: Snapshot) -> list[Shape]:
    """White, with a rim and a trail in the colour of whoever sent it."""
    x, y, _, _ = snapshot.ball
    radius = level.ball.radius
    # Keys for each point, so that it does not glide from the goal to the next serve.
    point = sum(side.points for side in snapshot.sides)
    return [
        Disc(
            x=x,
            y=y,
            key=Key.BALL + point,
            radius=radius + 1,
            paint=snapshot.sender,
            glow=radius * 6,
            trail=0.5,
        ),
        Disc(x=x, y=y, key=Key.BALL_CORE + point, radius=radius - 0.5, paint=WHITE),
    ]


def _missiles(level: Level, snapshot: Snapshot) -> list[Shape]:
    shapes: list[Shape] = []
    for missile in snapshot.missiles:
        x, y, seat, key = missile.x, missile.y, missile.seat, Key.MISSILE + missile.number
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
        x, y = level.court.width - inset if seat else inset, level.court.height + RACK_DROP
        size, angle = RACK_PITCH - 6, pi * seat
        if slot < snapshot.sides[seat].stock:
            shapes.append(
                Sprite(x=x, y=y, art="pong/missile", size=size, angle=angle, paint=seat, glow=size * 0.7)
            )
        else:
            shapes.append(Sprite(x=x, y=y, art="pong/slot", size=size, angle=angle, paint=EMPTY_SLOT))
    return shapes


def _card(level: Level, snapshot: Snapshot, seat: int) -> Card:
    side, missiles = snapshot.sides[seat], level.missiles
    gauges = []
    if missiles.stock:
        steps = missiles.every_seconds * STEPS_A_SECOND
        loaded = min(1.0, (side.stock + snapshot.tick % steps / steps) / missiles.stock)
        gauges.append(Gauge("Missiles", f"{side.stock} of {missiles.stock}", round(loaded, 2)))
    return Card(seat, str(side.points) if level.points > 1 else "", gauges)


def _status(level: Level, snapshot: Snapshot) -> str:
    seconds_left = level.seconds - snapshot.tick // STEPS_A_SECOND
    if seconds_left <= 0 and level.tiebreak_seconds and snapshot.sides[0].points == snapshot.sides[1].points:
        return "Next point wins"
    if seconds_left <= CLOCK_SECONDS:
        return f"{max(0, seconds_left)} s left"
    if level.points > 1:
        return f"First to {level.points}"
    return "One point wins"
