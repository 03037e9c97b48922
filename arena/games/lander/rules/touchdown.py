"""The original's contact with the ground, and what counts as a crash or a landing."""

import math

from arena.engine.world import Event
from arena.games.lander.ground import Ground, Point
from arena.games.lander.rules.craft import CORNERS, REACH, Craft
from arena.games.lander.state import Lander

SLIDE = 0.3  # of the velocity along the ground is kept
BOUNCE = 0.7  # of the velocity into the ground comes back
STICKING_SPEED = 0.2
LIFT = 0.3
KICK = 0.03  # spin for each unit of speed
CRASH_REBOUND = 1.0
CRASH_SPEED = CRASH_REBOUND / BOUNCE  # straight into the ground
LANDING_SPEED = 0.1
LANDING_ANGLE = 0.785398


def rebound(velocity: Point, normal: Point) -> Point:
    (vx, vy), (nx, ny) = velocity, normal
    into = vx * nx + vy * ny
    ux, uy = into * nx, into * ny
    return SLIDE * (vx - ux) - BOUNCE * ux, SLIDE * (vy - uy) - BOUNCE * uy


def is_at_ease(lander: Lander, ground_vx: float = 0.0) -> bool:
    """Whether it is upright and all but still, with both controls off."""
    return (
        lander.engine == lander.rotation == "off"
        and abs(lander.angle) < LANDING_ANGLE
        and abs(lander.vx - ground_vx) < LANDING_SPEED
        and abs(lander.vy) < LANDING_SPEED
    )


def touch_ground(craft: Craft, ground: Ground, tick: int, events: list[Event]) -> None:
    lander = craft.lander
    lander.touchdown = False
    if ground.is_below(lander.x, lander.y - REACH):
        return
    sin, cos = math.sin(lander.angle), math.cos(lander.angle)
    for across, up in CORNERS:
        x, y = lander.x + across * cos - up * sin, lander.y + across * sin + up * cos
        height, slope = ground.surface(x)
        if y <= height:
            speed = _bounce(craft, slope, on_the_left=x < lander.x)
            if kind := _judge(lander, speed, tick):
                events.append(Event(kind, x, height, craft.seat))
            return


def _bounce(craft: Craft, slope: float, on_the_left: bool) -> float:
    """Returns the speed of the impact."""
    lander, body = craft.lander, craft.body
    speed, length = math.hypot(lander.vx, lander.vy), math.hypot(slope, 1.0)
    if speed < STICKING_SPEED:
        lander.vx = lander.vy = 0.0
    else:
        lander.vx, lander.vy = rebound((lander.vx, lander.vy), (-slope / length, 1 / length))
    lander.y += LIFT
    lander.spin = -KICK * speed if on_the_left else KICK * speed
    lander.touchdown = True
    body.position, body.velocity = (lander.x, lander.y), (lander.vx, lander.vy)
    body.angular_velocity = lander.spin
    return speed


def _judge(lander: Lander, speed: float, tick: int) -> str | None:
    """Latch a crash or a landing. Returns the kind of event, if it is worth one."""
    if not lander.crashed and math.hypot(lander.vx, lander.vy) > CRASH_REBOUND:
        lander.crashed, lander.down_at = True, tick
        return "crash"
    if not lander.landed and is_at_ease(lander):
        lander.landed = True
        if not lander.crashed:
            lander.down_at = tick
            return "land"
    return "bounce" if speed >= STICKING_SPEED and not lander.crashed else None
