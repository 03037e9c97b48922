"""Solid levels, where pymunk's solver handles every contact, and the rules only judge them."""

import math

import pymunk

from arena.engine.world import Event
from arena.games.lander.level import Setup
from arena.games.lander.rules import parts
from arena.games.lander.rules.craft import CORNERS, Craft
from arena.games.lander.rules.touchdown import (
    CRASH_REBOUND,
    LANDING_ANGLE,
    LANDING_SPEED,
    STICKING_SPEED,
    is_at_ease,
    rebound,
)
from arena.games.lander.site import site_in
from arena.games.lander.state import Shard, Solids

TOP_SPEED = 5.0  # two landers head-on still close by less than their width in a tick
CRASH_BUMP = 2.5  # the closing speed at which two landers wreck each other
SETTLING_TICKS = 24  # longer than anything in free fall stays under the landing speed
TOPPLED_TICKS = 80
OVERLAP_LEFT_A_TICK = 0.8
_SCENERY = 1 << 31  # the collision category that is no seat's


class RigidBodies:
    def __init__(self, space: pymunk.Space, setup: Setup, crafts: list[Craft]) -> None:
        level, site = setup.level, site_in(setup)
        self._space, self._crafts, self._bumping = space, crafts, level.bumping
        self._random = setup.random("solids")
        self._seats = {craft.body: craft.seat for craft in crafts}
        self._shards: dict[pymunk.Body, int] = {}
        self._approach: dict[pymunk.Body, pymunk.Vec2d] = {}  # velocities before the solver's work
        self._resting = [0] * len(crafts)  # for how many ticks
        self._toppled = [0] * len(crafts)
        space.collision_bias = OVERLAP_LEFT_A_TICK
        parts.add_ground(space, site.ground)
        self._pad = parts.Pad(space, level.ferry, site.flag, self._random) if level.ferry else None
        self._crates: list[pymunk.Body] = []
        for craft in crafts:
            hull = parts.polygon(craft.body, list(CORNERS), parts.HULL_ELASTICITY)
            hull.filter = self._kin(craft)
            space.add(hull)
            if level.cargo:
                self._crates.append(parts.sling_crate(space, craft.body, level.cargo, hull.filter))

    def prepare(self, tick: int) -> None:
        if self._pad:
            self._pad.steer(tick)
        self._approach = {body: body.velocity for body in self._space.bodies}

    def settle(self, tick: int, events: list[Event]) -> None:
        self._limit_speeds()
        for craft in self._crafts:
            self._follow(craft)
            if not craft.lander.crashed:
                self._judge_knocks(craft, tick, events)
            if not craft.lander.crashed:
                self._judge_rest(craft, tick, events)

    def snapshot(self) -> Solids:
        return Solids(
            parts.describe(self._pad.body) if self._pad else None,
            [parts.describe(crate) for crate in self._crates],
            [Shard(seat, parts.describe(shard)) for shard, seat in self._shards.items()],
        )

    def _kin(self, craft: Craft) -> pymunk.ShapeFilter:
        """Without bumping, a seat's things meet only each other and the scenery."""
        own = 1 << craft.seat
        return pymunk.ShapeFilter() if self._bumping else pymunk.ShapeFilter(0, own, own | _SCENERY)

    def _limit_speeds(self) -> None:
        for body in self._space.bodies:
            if (velocity := body.velocity).length > TOP_SPEED:
                body.velocity = velocity.scale_to_length(TOP_SPEED)

    def _follow(self, craft: Craft) -> None:
        body = craft.body
        if abs(body.angle) > math.pi:
            body.angle = math.remainder(body.angle, math.tau)
        craft.follow_body()
        craft.lander.spin = body.angular_velocity
        craft.lander.touchdown = False

    def _contacts(self, body: pymunk.Body) -> list[tuple[pymunk.Body, pymunk.Vec2d, bool]]:
        """What it touches, the normal, and whether the touch is new."""
        found: list[tuple[pymunk.Body, pymunk.Vec2d, bool]] = []
        body.each_arbiter(lambda each: found.append((each.bodies[1], each.normal, each.is_first_contact)))
        return found

    def _judge_knocks(self, craft: Craft, tick: int, events: list[Event]) -> None:
        for body in (craft.body, *self._crates[craft.seat : craft.seat + 1]):
            for other, normal, new in self._contacts(body):
                craft.lander.touchdown |= body is craft.body
                if not new or other in self._shards:
                    continue
                velocity = self._approach[body] - self._approach.get(other, (0.0, 0.0))
                closing, rival = abs(velocity.dot(normal)), self._seats.get(other)
                if other.body_type == pymunk.Body.DYNAMIC:
                    wrecked = closing > CRASH_BUMP
                else:
                    wrecked = math.hypot(*rebound(velocity, normal)) > CRASH_REBOUND
                if wrecked:
                    kind = "blast" if body is not craft.body else "crash" if rival is None else "ram"
                    self._wreck(craft, tick)
                    events.append(Event(kind, *body.position, craft.seat, rival))
                    return
                if closing >= STICKING_SPEED:
                    events.append(Event("bounce" if rival is None else "bump", *body.position, craft.seat))

    def _judge_rest(self, craft: Craft, tick: int, events: list[Event]) -> None:
        """A landing lasts only while the lander stays put, and one that lies on its side is lost."""
        lander, seat = craft.lander, craft.seat
        frames = (0.0, self._pad.body.velocity.x) if self._pad else (0.0,)
        at_ease = any(is_at_ease(lander, vx) for vx in frames)
        lying = lander.touchdown and abs(lander.angle) >= LANDING_ANGLE and abs(lander.vy) < LANDING_SPEED
        self._resting[seat] = self._resting[seat] + 1 if at_ease else 0
        self._toppled[seat] = self._toppled[seat] + 1 if lying else 0
        lander.landed = self._resting[seat] >= SETTLING_TICKS
        if lander.engine != "off":
            lander.down_at = None
        elif lander.landed and lander.down_at is None:
            lander.down_at = tick
            events.append(Event("land", lander.x, lander.y, seat))
        if self._toppled[seat] >= TOPPLED_TICKS:
            self._wreck(craft, tick)
            events.append(Event("topple", lander.x, lander.y, seat))

    def _wreck(self, craft: Craft, tick: int) -> None:
        craft.lander.crashed, craft.lander.landed, craft.lander.down_at = True, False, tick
        shards = parts.shatter(self._space, craft.body, self._kin(craft), self._random)
        self._shards |= dict.fromkeys(shards, craft.seat)
