"""Steering aids: the buttons choose a velocity, and the engine and thrusters are worked to reach it."""

import math

from arena.engine.pad import Pad
from arena.games.lander.attitude import turn_to
from arena.games.lander.bots.flight import FULL, HALF, approach, clamp
from arena.games.lander.bots.spot import resting_height
from arena.games.lander.level import Aids, Setup
from arena.games.lander.rules.craft import GRAVITY, LEGS, REACH
from arena.games.lander.rules.score import flag_in
from arena.games.lander.site import Site, site_in, stars_ceiling
from arena.games.lander.state import Command, Engine, Lander, Snapshot

CLIMB, SINK, DIVE, TOUCH = 1.0, 0.4, 1.3, 0.12  # speeds: with up, with nothing, with down, and to land
GLIDE = 0.15  # the sink with only left or right
LEAN = 1.2  # radians, at most
LEAN_A_SPEED = 3.5  # radians for each unit of speed that is lacking
BRAKING, HOMING = 0.007, 0.05  # of its approach to the ground or a limit
SIDE_HOMING = 0.015
PASSING_SPEED = 0.5  # to which it slows on the way to the flag
HOVER_HEIGHT = 30.0  # that it keeps until it may land
LOOKAHEAD_TICKS = 70
LANDING_DRIFT = 0.12
DRIFT_HEIGHT = 40.0  # that it keeps for each unit of speed over that
CUT_HEIGHT = 0.5  # from here it drops, since only a touch with everything off is a landing
COURSE_MARGIN = 500.0  # how far past the flag, behind the start and above it a lander may fly


def aided(setup: Setup, aids: Aids, pad: Pad, snapshot: Snapshot, seat: int) -> Command:
    lander, site = snapshot.landers[seat], site_in(setup)
    rising = bool(pad.held & {"up", "a"})
    landing = not (snapshot.stars or pad.x or rising)
    floor, floor_vx = _floor(setup, snapshot, lander, landing)
    drift, height = abs(lander.vx - floor_vx), lander.y - floor
    if landing and (lander.touchdown or height < CUT_HEIGHT) and drift < 2 * LANDING_DRIFT:
        return Command("off", "off", by_hand=True)

    left, right, top = _limits(setup, site)
    vy = CLIMB if rising else -DIVE if "down" in pad.held else -GLIDE if pad.x else -SINK
    vy = max(min(vy, _closing(top - lander.y, HOMING)), _least_climb(height, drift, landing))

    speed = aids.speed * clamp(height / HOVER_HEIGHT, 0.0, 1.0)  # which is less before a hill
    to_flag = pad.x * (flag_in(snapshot, site.flag)[0] - lander.x)
    if not snapshot.stars and to_flag > -setup.level.bullseye:
        speed = min(speed, max(PASSING_SPEED, _closing(to_flag, SIDE_HOMING)))
    most_left, most_right = (_closing(limit - lander.x, SIDE_HOMING) for limit in (left, right))
    vx = clamp(pad.x * speed + floor_vx, most_left, most_right)

    pulse = setup.level.thrusters
    lean = _lean(lander, vx, snapshot.wind, pulse)
    return Command(_engine(lander, vy), turn_to(lander, lean, pulse), by_hand=True)


def _least_climb(height: float, drift: float, landing: bool) -> float:
    """What keeps it off the ground, or brings it down softly once it has stopped drifting."""
    if landing and drift < LANDING_DRIFT:
        return min(_closing(-height, HOMING), -TOUCH)
    keep = min(DRIFT_HEIGHT * (drift - LANDING_DRIFT), HOVER_HEIGHT) if landing else HOVER_HEIGHT
    return min(_closing(keep - height, HOMING), CLIMB)


def _lean(lander: Lander, vx: float, wind: float, pulse: float) -> float:
    """It allows for the speed that the present lean will still add while the lander straightens up."""
    windward = math.atan(wind / GRAVITY)
    angle = clamp(lander.angle + lander.spin * abs(lander.spin) / (2 * pulse) - windward, -LEAN, LEAN)
    coming = lander.vx - GRAVITY * math.tan(angle) * math.sqrt(abs(angle) / pulse)
    return clamp(LEAN_A_SPEED * (coming - vx) + windward, -LEAN, LEAN)


def _engine(lander: Lander, vy: float) -> Engine:
    """The setting that comes nearest to that speed."""
    thrust = (vy - lander.vy + GRAVITY) / max(math.cos(lander.angle), GRAVITY)
    return "full" if thrust > 2 * FULL else "half" if thrust > HALF / 2 else "off"


def _closing(gap: float, homing: float) -> float:
    return approach(gap, BRAKING, homing, math.inf)[0]


def _floor(setup: Setup, snapshot: Snapshot, lander: Lander, landing: bool) -> tuple[float, float]:
    """The height at which the lander would touch what is below and ahead of it, and how fast that moves."""
    ground, ferry = site_in(setup).ground, setup.level.ferry
    pad = snapshot.solids and snapshot.solids.pad
    if pad and ferry:
        over = abs(lander.x - pad.x) < ferry.width / 2
        if over and lander.y > pad.y and not snapshot.stars:
            return pad.y + LEGS, pad.vx
        if not landing and (lander.y > pad.y or not over):
            return max(pad.y, ground.height(lander.x)) + LEGS, 0.0
    below = resting_height(ground, lander.x, lander.angle)
    reach = LOOKAHEAD_TICKS * lander.vx
    if abs(reach) < REACH:
        return below, 0.0
    return max(below, max(ground.profile(*sorted((lander.x, lander.x + reach)))) + LEGS), 0.0


def _limits(setup: Setup, site: Site) -> tuple[float, float, float]:
    """Left, right and top, which keep everybody on one screen."""
    (flag, _), (start, height) = site.flag, site.start.position
    if setup.level.stars:
        return flag - abs(start - flag), flag + abs(start - flag), stars_ceiling(site)
    return min(flag, start) - COURSE_MARGIN, max(flag, start) + COURSE_MARGIN, height + COURSE_MARGIN
