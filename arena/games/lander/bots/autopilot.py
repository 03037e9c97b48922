"""Choose where to land, fly there, and settle."""

import math
from dataclasses import replace
from random import Random

from arena.games.lander.attitude import spin_to
from arena.games.lander.bots.flight import Flight, Goal, Style, clamp
from arena.games.lander.bots.spot import Spot, best_spot, free_place, landing_distance, resting_height
from arena.games.lander.bots.star_chase import StarChase
from arena.games.lander.protocol.view import View
from arena.games.lander.rules.craft import GRAVITY, LEGS
from arena.games.lander.rules.parts import CRATE_SIZE
from arena.games.lander.state import Command, Thing

TEMPER = 0.06  # how much one bot's speed differs from the next one's
CARE_WITH_CARGO = 0.4  # the share of its usual braking that it counts on
THRIFTY_CRUISE = 3.7
FINEST_AIM, LOOSE_AIM, ROUGHEST_AIM = 0.25, 4.0, 8.0
AIM_SHARE = 0.6  # of the room that the bullseye leaves round the spot
SLOPPINESS = 0.08  # one that misses by much also cares less where
LEEWAY = 1.5  # times its aim, at which a touch is still on the spot
SLIP = 1.0  # farther than this, once down, and it tries again
SETTLING_SPEED = 0.1
SOFT_TOUCH = 0.16
TILTING_SPIN = 0.007
TILTING_GAIN = 0.15
TILTING_TICKS = 300  # before it takes what it has
FORESIGHT_TICKS = 4
BERTH = 22.0  # to keep from a crate or the pad's edge
COAST = Command("off", "off")


class Autopilot:
    def __init__(self, style: Style, among_stars: Style, random: Random) -> None:
        self._style, self._star_style = _tempered(style, random), _tempered(among_stars, random)
        self._chase = StarChase(self._star_style)
        self._plan: Plan | None = None

    def __call__(self, view: View) -> list[Command]:
        if view.lander.crashed:
            return []
        if view.lander.landed:
            return [
                COAST if view.level.solid else Command("off", spin_to(view.lander, 0.0, view.level.thrusters))
            ]
        if view.stars:
            return [self._chase.follow(view, view.stars)]
        style = self._star_style if view.level.stars else self._style
        self._plan = self._plan or Plan(view, style)
        return [self._plan.follow(view)]


def _tempered(style: Style, random: Random) -> Style:
    """One bot's own, with a single distance by which it will miss."""
    temper = random.uniform(1 - TEMPER, 1 + TEMPER)
    thud, miss = random.random() * style.thud, random.uniform(*style.miss)
    return replace(
        style, cruise=temper * style.cruise, braking=temper * style.braking, thud=thud, miss=(miss, miss)
    )


class Plan:
    """All that a bot decides once it has seen the level."""

    def __init__(self, view: View, style: Style) -> None:
        ground, flag, bullseye = view.site.ground, view.site.flag, view.level.bullseye
        miss, _ = style.miss
        if view.cargo:
            style = replace(style, braking=CARE_WITH_CARGO * style.braking, sink=CARE_WITH_CARGO * style.sink)
        if course := view.level.course:
            level_ground = course.clearing - BERTH if view.level.solid and course.clearing else math.inf
            miss = clamp(miss, 0.0, max(0.0, min(course.distance / 2, level_ground)))
        if miss or view.level.solid:
            self._spot = Spot(flag[0] + math.copysign(miss, view.lander.x - flag[0]), 0.0)
            room = bullseye - LEGS - miss
        else:
            self._spot = best_spot(ground, flag, bullseye)
            room = bullseye - landing_distance(ground, self._spot, flag)
        if room < 0 and not miss:  # with no multiplier to race for, fuel is all that counts
            style = replace(style, cruise=THRIFTY_CRUISE)
        self._flight = Flight(style)
        self._aim = clamp(AIM_SHARE * room, FINEST_AIM, ROUGHEST_AIM) if room > 0 else LOOSE_AIM
        self._aim += SLOPPINESS * miss
        self._patience = TILTING_TICKS if room > 0 and not miss else 0
        self._down = False
        self._berth: float | None = None  # beside the crate, once that is delivered

    def follow(self, view: View) -> Command:
        lander, goal = view.lander, self._goal(view)
        on_the_spot = abs(lander.x - goal.x) < LEEWAY * goal.tolerance + (SLIP if self._down else 0.0)
        touching = lander.touchdown and math.hypot(lander.vx - goal.vx, lander.vy) < SETTLING_SPEED
        self._down = on_the_spot and (self._down or touching)
        if self._down:
            return COAST if view.level.solid else self._settle(view)
        command = self._flight.towards(goal, view)
        # With both controls off, a stray touch would count as the landing.
        return Command("off", "cw") if command == COAST and _headroom(view, 1) < -lander.vy else command

    def _goal(self, view: View) -> Goal:
        level, x = view.level, self._spot.x
        if view.pad and level.ferry:
            deck = max(0.0, level.ferry.width / 2 - BERTH)
            offset = clamp(x - view.site.flag[0], -deck, deck)
            return Goal(view.pad.x + offset, view.pad.y + LEGS, self._aim, view.pad.vx)
        if view.cargo and level.cargo:
            return self._delivery(view, view.cargo, level.cargo.rope)
        if view.others:
            x = free_place(x, view.lander, view.others)
        return Goal(x, resting_height(view.site.ground, x, 0.0), self._aim)

    def _delivery(self, view: View, crate: Thing, rope: float) -> Goal:
        """Lower the crate onto the spot, move clear of it, and only then come down."""
        ground, lander, x = view.site.ground, view.lander, self._spot.x
        if self._berth is None and _is_resting(crate, ground.height(crate.x)):
            self._berth = crate.x + math.copysign(BERTH, lander.x - crate.x)
        if self._berth is None:
            slung = rope + CRATE_SIZE - LEGS
            return Goal(x, resting_height(ground, x, 0.0) + slung, ROUGHEST_AIM, slung=slung)
        overhead = abs(lander.x - crate.x) < CRATE_SIZE + LOOSE_AIM
        return Goal(self._berth, resting_height(ground, self._berth, 0.0) + overhead * BERTH, LOOSE_AIM)

    def _settle(self, view: View) -> Command:
        """A soft touch stops the lander dead, but is no landing while a thruster fires: time to tilt."""
        lander, site = view.lander, view.site
        self._patience -= 1
        impact = math.sqrt(lander.vy**2 + 2 * GRAVITY * max(0.0, _headroom(view, FORESIGHT_TICKS)))
        engine_needed = impact > SOFT_TOUCH and -lander.vy > SETTLING_SPEED
        distance = landing_distance(site.ground, Spot(lander.x, lander.angle + lander.spin), site.flag)
        if distance < view.level.bullseye or self._patience < 0:
            touches = _headroom(view, 1) < -lander.vy
            steady = spin_to(lander, 0.0, view.level.thrusters)
            return COAST if touches else Command("half" if engine_needed else "off", steady)
        spin = clamp(TILTING_GAIN * (self._spot.tilt - lander.angle), -TILTING_SPIN, TILTING_SPIN)
        wanted = 0.0 if impact > SOFT_TOUCH else spin
        return Command("half" if engine_needed else "off", "ccw" if wanted > lander.spin else "cw")


def _headroom(view: View, ticks: int) -> float:
    """How far it could sink before it touched, in the pose that it is turning to."""
    lander = view.lander
    x, angle = lander.x + ticks * lander.vx, lander.angle + ticks * lander.spin
    return lander.y - resting_height(view.site.ground, x, angle)


def _is_resting(crate: Thing, ground: float) -> bool:
    return crate.y - ground < CRATE_SIZE and math.hypot(crate.vx, crate.vy) < SETTLING_SPEED / 2
