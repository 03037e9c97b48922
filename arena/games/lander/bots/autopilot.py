"""Fly by wishes: a wish for a velocity gives one for an acceleration, which sets the lean and the throttle."""

import math
from dataclasses import dataclass
from random import Random

from arena.games.lander.attitude import turn_to
from arena.games.lander.bots.spot import Spot, nearest_spot, resting_height
from arena.games.lander.protocol.view import View
from arena.games.lander.rules.craft import GRAVITY, LEGS, THRUST
from arena.games.lander.state import Command, Engine, Lander

TEMPER = 0.06  # how much one bot's cruising speed differs from the next one's
SIDEWAYS_GAIN = 0.045  # the share of a velocity's error to correct in a tick
VERTICAL_GAIN = 0.15
HOMING = 0.018  # the share of the last few units to cover in a tick
TOUCH_SPEED = 0.12
FUNNEL = 1.2  # height to keep for each unit off to the side
ON_THE_SPOT = 1.0
SETTLING_HEIGHT = 1.2
SETTLING_SPEED = 0.18
LOOKAHEAD_TICKS = 90
PATIENCE = 200  # ticks to spend on tilting
CRATE_BERTH = 22.0


@dataclass(frozen=True)
class Style:
    cruise: float  # top sideways speed
    lean: float  # greatest tilt in flight
    braking: float  # the sideways deceleration that it counts on
    sink: float  # the vertical one
    clearance: float  # over hills on the way
    miss: tuple[float, float]  # how far from the flag it aims, at least and at most


@dataclass(frozen=True)
class Goal:
    """Where the lander's centre should come to rest."""

    x: float
    y: float
    vx: float = 0.0
    tolerance: float = ON_THE_SPOT


class Autopilot:
    def __init__(self, style: Style, random: Random) -> None:
        self._style = style
        self._cruise = style.cruise * random.uniform(1 - TEMPER, 1 + TEMPER)
        self._miss = random.uniform(*style.miss)
        self._spot: Spot | None = None
        self._owed = 0.0  # thrust that was wished for and not yet given
        self._settling = 0  # ticks since it began

    def __call__(self, view: View) -> list[Command]:
        lander = view.lander
        if lander.crashed:
            return []
        if lander.landed:
            return [Command("off", "off" if view.level.solid else turn_to(lander, lander.angle))]
        self._spot = spot = self._spot or self._choose_spot(view)
        goal = self._goal(view, spot)
        if self._has_arrived(lander, goal):
            return [self._settle(view, spot)]
        self._settling = 0
        return [self._fly(view, goal)]

    def _choose_spot(self, view: View) -> Spot:
        flag_x = view.site.flag[0]
        if self._miss or view.level.solid:
            return Spot(flag_x + math.copysign(self._miss, view.lander.x - flag_x), 0.0)
        return nearest_spot(view.site.ground, flag_x)

    def _goal(self, view: View, spot: Spot) -> Goal:
        return Goal(spot.x, resting_height(view.site.ground, spot.x, 0.0))

    def _has_arrived(self, lander: Lander, goal: Goal) -> bool:
        slow = math.hypot(lander.vx - goal.vx, lander.vy) < SETTLING_SPEED
        return bool(self._settling) or (
            slow and lander.touchdown and abs(lander.x - goal.x) < 3 * goal.tolerance
        )

    def _settle(self, view: View, spot: Spot) -> Command:
        """A gentle touch stops the lander dead, but is no landing while a thruster fires: time to tilt."""
        lander = view.lander
        self._settling += 1
        near = math.dist((lander.x, lander.y), view.site.flag) < view.level.bullseye - 0.5
        if self._miss or near or self._settling > PATIENCE or abs(lander.angle - spot.tilt) < 0.03:
            return Command("off", "off")
        rotation = turn_to(lander, spot.tilt)
        return Command("off", rotation if rotation != "off" else "ccw" if spot.tilt > lander.angle else "cw")

    def _fly(self, view: View, goal: Goal) -> Command:
        lander, style = view.lander, self._style
        gap = goal.x - lander.x
        drift = lander.vx - goal.vx
        wish_vx, slowing = approach(gap, style.braking, HOMING, self._cruise)
        ahead = lander.x + drift * LOOKAHEAD_TICKS
        left, right = min(lander.x, goal.x, ahead), max(lander.x, goal.x, ahead)
        off = max(0.0, abs(gap) + 20 * abs(drift) - 2 * goal.tolerance)
        ground = view.site.ground
        hills = max(
            ground.height(left - 8),
            ground.height(right + 8),
            ground.peak(left + 22, right - 22) if right - left > 44 else -1e9,
        )
        floor = goal.y + min(style.clearance, FUNNEL * off) + max(0, hills + LEGS - goal.y) * min(1, off / 10)
        wish_vy, rising = approach(floor - lander.y, style.sink if floor < lander.y else 0.006, 0.06, 4.0)
        if not off:
            wish_vy = min(wish_vy, -TOUCH_SPEED)
        ax = SIDEWAYS_GAIN * (wish_vx - drift) - slowing * drift - (view.wind or 0.0)
        ay = VERTICAL_GAIN * (wish_vy - lander.vy) - rising * lander.vy + GRAVITY
        return self._push(lander, ax, ay)

    def _push(self, lander: Lander, ax: float, ay: float) -> Command:
        """Height comes first: sideways thrust gets what is left."""
        full = THRUST["full"]
        ay = min(max(ay, 0.0), 0.95 * full)
        spare = math.sqrt(full**2 - ay**2)
        ax = min(max(ax, -spare), spare)
        lean = min(max(math.atan2(-ax, max(ay, GRAVITY)), -self._style.lean), self._style.lean)
        along = ay * math.cos(lander.angle) - ax * math.sin(lander.angle)
        self._owed = min(max(self._owed + along, -full), 2 * full)
        engine: Engine = (
            "off"
            if self._owed < THRUST["half"] / 2
            else "half"
            if along <= THRUST["half"] or self._owed < 0.028
            else "full"
        )
        self._owed = min(self._owed - THRUST[engine], 0.02)
        return Command(engine, turn_to(lander, lean))


def approach(gap: float, braking: float, homing: float, top_speed: float) -> tuple[float, float]:
    """The speed from which braking just closes a gap, and how much of it is shed for each unit covered."""
    ease = braking / homing
    root = math.sqrt(2 * braking * abs(gap) + ease**2)
    if root - ease > top_speed:
        return math.copysign(top_speed, gap), 0.0
    return math.copysign(root - ease, gap), braking / root
