"""Lander for a learning policy."""

from collections.abc import Sequence
from itertools import product
from math import hypot, inf
from typing import get_args

from arena.engine.learning import Codec, Learning
from arena.games.lander.ground import Ground
from arena.games.lander.protocol.view import View
from arena.games.lander.rules.craft import LEGS
from arena.games.lander.rules.score import BASE_POINTS, distance, score
from arena.games.lander.rules.world import Moon
from arena.games.lander.state import Command, Engine, Lander, Rotation, Snapshot, Thing

POINTS_A_REWARD = 1000
LOOKOUTS = (-450, -180, -70, 70, 180, 450)  # how far to the side the ground is measured
LANE = 40.0  # those measures are taken once for each stretch this wide, from its middle
PARTY = {
    "wind": 0.01,
    "pad.vx": 1,
    "crate.x": 50, "crate.y": 50, "crate.vx": 2, "crate.vy": 2,
    "rival.x": 200, "rival.y": 200, "rival.vx": 3, "rival.vy": 3,
}  # fmt: skip

_CONTROLS = [(Command(*pair),) for pair in product(get_args(Engine), get_args(Rotation))]
_NOTHING = (0.0, 0.0, 0.0, 0.0)
_NO_PARTY = (0.0,) * len(PARTY)


class LanderCodec(Codec[View, Command]):
    scales = {
        "flag.x": 4000,
        "flag.x.fine": 100,
        "flag.y": 500,
        "vx": 4,
        "vy": 3,
        "angle": 2,
        "spin": 0.05,
        "fuel": 1000,
        "ticks_left": 5000,
        "touchdown": 1,
        "altitude": 50,
        "slope": 1,
        **{f"ground{offset:+}": 200 for offset in LOOKOUTS},
        **PARTY,
    }

    def __init__(self) -> None:
        super().__init__()
        self._lane = inf  # where it begins
        self._hills: tuple[float, ...] = ()

    def read(self, view: View) -> Sequence[float]:
        me, pad, site = view.lander, view.pad, view.site
        x, y = me.x, me.y
        flag_x, flag_y = (pad.x, pad.y) if pad else site.flag
        to_flag = flag_x - x
        height, slope = site.ground.surface(x)
        if not 0.0 <= x - self._lane < LANE:
            self._lane = x // LANE * LANE
            self._hills = _hills(site.ground, self._lane + LANE / 2)
        flight = (
            to_flag,
            to_flag,
            flag_y - y,
            me.vx,
            me.vy,
            me.angle,
            me.spin,
            me.fuel,
            view.level.last_tick - view.tick,
            me.touchdown,
            y - LEGS - height,
            slope,
        )
        party = _party(view) if view.wind or pad or view.cargo or view.others else _NO_PARTY
        return flight + self._hills + party

    def commands(self, view: View, action: int) -> Sequence[Command]:
        return _CONTROLS[action]


def _hills(ground: Ground, x: float) -> tuple[float, ...]:
    here = ground.height(x)
    return tuple([ground.height(x + offset) - here for offset in LOOKOUTS])


def _party(view: View) -> tuple[float, ...]:
    return (
        view.wind or 0.0,
        view.pad.vx if view.pad else 0.0,
        *(_relative(view.cargo, view.lander) if view.cargo else _NOTHING),
        *(_nearest(view.others, view.lander) if view.others else _NOTHING),
    )


def _relative(thing: Thing | Lander, me: Lander) -> tuple[float, ...]:
    return thing.x - me.x, thing.y - me.y, thing.vx - me.vx, thing.vy - me.vy


def _nearest(others: list[Lander], me: Lander) -> tuple[float, ...]:
    return _relative(min(others, key=lambda other: hypot(other.x - me.x, other.y - me.y)), me)


def merit(world: Moon, snapshot: Snapshot, seat: int) -> float:
    """The points that it has earned, or in flight, would earn if the game ended now."""
    lander, away = snapshot.landers[seat], distance(snapshot, seat, world.site.flag)
    if world.level.stars:
        return score(world.level, snapshot, seat, away)[0]
    if world.result or lander.done:
        return score(world.level, snapshot, seat, away)[0] / POINTS_A_REWARD
    return (BASE_POINTS - away + lander.fuel) / POINTS_A_REWARD


LEARNING = Learning(
    codec=LanderCodec,
    actions=tuple(f"engine {each.engine}, rotation {each.rotation}" for (each,) in _CONTROLS),
    merit=merit,
    needs_rivals=lambda level: level.bumping,
)
