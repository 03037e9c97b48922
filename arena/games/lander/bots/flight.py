"""Getting to a place: the way gives a velocity, that an acceleration, and that a lean and a throttle."""

import math
from dataclasses import dataclass

from arena.games.lander.attitude import turn_to
from arena.games.lander.protocol.view import View
from arena.games.lander.rules.craft import GRAVITY, LEGS, MASS, REACH, THRUST
from arena.games.lander.state import Command, Engine, Lander

# Shares of an error to correct in one tick.
SIDEWAYS_GAIN = 0.035
VERTICAL_GAIN = 0.15
SIDEWAYS_HOMING = 0.022
VERTICAL_HOMING = 0.06
SWING_DAMPING = 0.014  # following a crate's swing calms it

TOUCH_SPEED = 0.12
TOP_VERTICAL_SPEED = 4.0
CLIMB_BRAKING = 0.7 * GRAVITY
CLIMB_SHARE = 0.9  # of full thrust, at most
FUNNEL = 1.2  # height to keep for each unit off to the side
DRIFT_TICKS = 15  # a drift counts as being off by this many ticks of it
LOOKAHEAD_TICKS = 90
HOVER_CLEARANCE = 45.0
OVERSHOOT = 25.0
HALF, FULL = THRUST["half"], THRUST["full"]


@dataclass(frozen=True)
class Style:
    cruise: float  # top sideways speed
    lean: float  # greatest tilt in flight
    braking: float  # the sideways deceleration that it counts on
    sink: float  # the vertical one
    clearance: float  # over hills on the way
    miss: tuple[float, float]  # how far from the flag it aims, at least and at most
    thud: float = 0.0  # how fast its first touch may be, at worst
    dawdle: int = 0  # ticks that it waits after a star, for each by which it leads


@dataclass(frozen=True)
class Goal:
    """Where the lander's centre should come to rest."""

    x: float
    y: float
    tolerance: float  # to each side
    vx: float = 0.0
    slung: float = 0.0  # how far a load hangs below the feet


class Flight:
    def __init__(self, style: Style) -> None:
        self._style = style
        self._owed = 0.0  # thrust that was wished for and not yet given
        self._touch_speed = max(TOUCH_SPEED, style.thud)

    def towards(self, goal: Goal, view: View) -> Command:
        lander, cargo = view.lander, view.level.cargo
        if lander.touchdown:
            self._touch_speed = TOUCH_SPEED
        mass = MASS + (cargo.mass if cargo and goal.slung else 0.0)
        ax, ay = self._sideways(goal, lander) - (view.wind or 0.0), self._upwards(goal, view) + GRAVITY
        if view.cargo and goal.slung:
            ax += SWING_DAMPING * (view.cargo.vx - lander.vx)
        return self._push(view, mass * ax, mass * ay)

    def through(self, x: float, y: float, view: View) -> Command:
        """Fly through a place in the sky."""
        lander, style = view.lander, self._style
        hills = max(view.site.ground.profile(min(x, lander.x) - REACH, max(x, lander.x) + REACH))
        gap = max(y, hills + HOVER_CLEARANCE) - lander.y
        wish, slowing = approach(gap, style.sink if gap < 0 else CLIMB_BRAKING, VERTICAL_HOMING, style.cruise)
        up = VERTICAL_GAIN * (wish - lander.vy) - slowing * lander.vy + GRAVITY
        beyond = Goal(x + clamp(x - lander.x, -OVERSHOOT, OVERSHOOT), y, 0.0)
        return self._push(view, self._sideways(beyond, lander) - (view.wind or 0.0), up)

    def _sideways(self, goal: Goal, lander: Lander) -> float:
        drift, gap = lander.vx - goal.vx, goal.x - lander.x
        wish, slowing = approach(gap, self._style.braking, SIDEWAYS_HOMING, self._style.cruise)
        return SIDEWAYS_GAIN * (wish - drift) - slowing * drift

    def _upwards(self, goal: Goal, view: View) -> float:
        """Stay over the hills, and come down a funnel that lets it touch only on the spot."""
        lander, style = view.lander, self._style
        drift = lander.vx - goal.vx
        off = max(0.0, abs(goal.x - lander.x) + DRIFT_TICKS * abs(drift) - goal.tolerance)
        places = (lander.x, goal.x, lander.x + drift * LOOKAHEAD_TICKS)
        hills = max(view.site.ground.profile(min(places) - REACH, max(places) + REACH)) + LEGS + goal.slung
        floor = goal.y + min(style.clearance, FUNNEL * off) + max(0.0, hills - goal.y) * min(1.0, off / REACH)
        braking = style.sink if floor < lander.y else CLIMB_BRAKING
        wish, slowing = approach(floor - lander.y, braking, VERTICAL_HOMING, TOP_VERTICAL_SPEED)
        if not off and wish > -self._touch_speed:
            wish, slowing = -self._touch_speed, 0.0
        return VERTICAL_GAIN * (wish - lander.vy) - slowing * lander.vy

    def _push(self, view: View, sideways: float, up: float) -> Command:
        """Height comes first, and sideways thrust gets what is left."""
        lander = view.lander
        up = clamp(up, 0.0, CLIMB_SHARE * FULL)
        spare = math.sqrt(FULL**2 - up**2)
        sideways = clamp(sideways, -spare, spare)
        lean = clamp(math.atan2(-sideways, max(up, GRAVITY)), -self._style.lean, self._style.lean)
        along = up * math.cos(lander.angle) - sideways * math.sin(lander.angle)
        return Command(self._throttle(along), turn_to(lander, lean, view.level.thrusters))

    def _throttle(self, thrust: float) -> Engine:
        """Any thrust, from three settings: pulse between the two on either side of it."""
        weak: Engine = "half" if thrust > HALF else "off"
        strong: Engine = "full" if thrust > HALF else "half"
        self._owed += clamp(thrust, 0.0, FULL)
        engine = strong if self._owed > (THRUST[weak] + THRUST[strong]) / 2 else weak
        self._owed -= THRUST[engine]
        return engine


def approach(gap: float, braking: float, homing: float, top_speed: float) -> tuple[float, float]:
    """The speed from which braking just closes a gap, and how much of it is shed for each unit covered."""
    ease = braking / homing
    root = math.sqrt(2 * braking * abs(gap) + ease**2)
    if root - ease > top_speed:
        return math.copysign(top_speed, gap), 0.0
    return math.copysign(root - ease, gap), braking / root


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
