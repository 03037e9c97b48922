"""What a first-time player means to do: bomb crates and rivals, keep off the red floor, and mind the walls.

It walks a straight stretch by feel, lets go, and looks where that has left it. It reads no fuse or chain.
"""

from itertools import groupby, pairwise
from random import Random

from arena.engine.pad import Button
from arena.games.bomber.bots.field import Cells, Field, each, field_of
from arena.games.bomber.bots.forecast import STEP_TICKS
from arena.games.bomber.grid import Cell
from arena.games.bomber.level import WALL_WARNING_SECONDS, BomberSetup, closing_tick, falling_walls
from arena.games.bomber.state import Snapshot

_BUTTONS: dict[Cell, Button] = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
_LOOK_TICKS = 8  # after letting go
_LET_GO_TICKS = 2  # early
_MISJUDGEMENT = 0.15  # of a stretch's length
_HESITATION = 0.5  # the chance, at each glance, that it does nothing while it is in no danger
_WALL_WORRY_SECONDS = 5  # before they close


class Newcomer:
    def __init__(self, setup: BomberSetup, seat: int, dice: Random) -> None:
        self._setup, self._seat, self._dice = setup, seat, dice
        self._worried_from = closing_tick(setup) - _WALL_WORRY_SECONDS * setup.settings.ticks_per_sec
        self._held: frozenset[Button] = frozenset()
        self._let_go_at = self._look_at = 0.0

    def __call__(self, seen: Snapshot) -> frozenset[Button]:
        if seen.ticks < self._look_at or not seen.bombers[self._seat].playing:
            return self._held if seen.ticks < self._let_go_at else frozenset()
        field, me = field_of(seen.rows), seen.bombers[self._seat]
        here, fire, red = field.at(me.x, me.y), 0, 0
        for blast in seen.blasts:
            fire |= field.area(blast.areas[0]) | field.area(blast.areas[1])
        for bomb in seen.bombs:
            red |= field.blast(field.at(bomb.x, bomb.y), bomb.reach)
        for tick, cells in falling_walls(self._setup, seen.rows).items():
            if 0 <= tick - seen.ticks < WALL_WARNING_SECONDS * self._setup.settings.ticks_per_sec:
                red |= sum(field.at(*cell) for cell in cells)
        safe = field.open & ~red & ~fire
        if not here & safe:
            return self._walk(seen, field, _route(field, here, safe, field.open & ~fire))
        if self._dice.random() < _HESITATION:
            return frozenset()
        route, worth_a_bomb = self._errand(seen, field, here, safe)
        shelter = _route(field, here, safe & ~field.blast(here, me.reach), safe)
        if worth_a_bomb and shelter and all(bomb.owner != self._seat for bomb in seen.bombs):
            return self._walk(seen, field, shelter) | {"a"}
        return self._walk(seen, field, route)

    def _errand(self, seen: Snapshot, field: Field, here: Cells, safe: Cells) -> tuple[list[Cells], bool]:
        """Where to go, and whether a bomb here would do some good."""
        rivals = 0
        for seat, other in enumerate(seen.bombers):
            if seat != self._seat and other.playing:
                rivals |= field.at(other.x, other.y)
        is_worried = seen.ticks >= self._worried_from
        if not is_worried and (route := _route(field, here, field.power_ups, safe)):
            return route, False
        goal = field.middle if is_worried or not rivals else rivals
        route = _route(field, here, field.nearest(field.reachable(here), goal, walking=False), safe)
        is_stuck = not route and not here & goal and field.around(here) & field.crates
        return route, bool(is_stuck or field.blast(here, seen.bombers[self._seat].reach) & rivals)

    def _walk(self, seen: Snapshot, field: Field, route: list[Cells]) -> frozenset[Button]:
        """Set off on the route's first straight stretch."""
        if not route:
            return frozenset()
        places = map(field.place_of, route)
        steps = [(x - before_x, y - before_y) for (before_x, before_y), (x, y) in pairwise(places)]
        length = len(list(next(groupby(steps))[1]))
        self._held = frozenset({_BUTTONS[steps[0]]})
        self._let_go_at = (
            seen.ticks + length * STEP_TICKS * self._dice.gauss(1, _MISJUDGEMENT) - _LET_GO_TICKS
        )
        self._look_at = self._let_go_at + _LET_GO_TICKS + _LOOK_TICKS
        return self._held


def _route(field: Field, here: Cells, goals: Cells, ground: Cells) -> list[Cells]:
    """The cells from here to the nearest goal; none if it is there already, or cannot get there."""
    within = [goals & ground]
    while not within[-1] & here:
        within.append(field.around(within[-1]) & (ground | here) | within[-1])
        if within[-1] == within[-2]:
            return []
    route = [here]
    for nearer in reversed(within[:-1]):
        route.append(next(each(field.around(route[-1]) & nearer)))
    return route if len(route) > 1 else []
