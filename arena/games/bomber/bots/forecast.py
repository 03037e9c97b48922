"""Where fire will be, and from where it can be outrun.

Time here is in steps: the five ticks that it takes to walk from the middle of one cell to the next.
"""

from collections.abc import Iterable
from math import copysign
from typing import NamedTuple

from arena.games.bomber.bots.field import Cells, Field
from arena.games.bomber.grid import ROUND_RADIUS, SOLID, cell_at, symbol_at
from arena.games.bomber.protocol import View
from arena.games.bomber.state import BURN_TICKS, Bomb

STEP_TICKS = 5
HORIZON = 26  # steps: a whole fuse and its fire, at the usual pace
_LONGEST_FUSE = HORIZON * STEP_TICKS - BURN_TICKS  # a longer one is treated as this
_FLIGHT_TICKS, _FLIGHT_CELLS = 20, 7  # of a thrown barrel, roughly
# These two bound the thinking on a crowded map.
_EARSHOT = 14  # cells
_MOST_BOMBS = 24


class Threat(NamedTuple):
    fuse: int  # ticks until it goes off by itself
    cell: Cells
    reach: int


class Fire(NamedTuple):
    first: int  # in ticks from now
    last: int
    cells: Cells


def threats_in(view: View, field: Field, bombs: Iterable[Bomb]) -> list[Threat]:
    near = [bomb for bomb in bombs if _in_earshot(view, bomb.x, bomb.y)][:_MOST_BOMBS]
    return sorted({Threat(bomb.fuse, field.at(*_final_place(view, bomb)), bomb.reach) for bomb in near})


def _in_earshot(view: View, x: float, y: float) -> bool:
    return abs(x - view.me.x) + abs(y - view.me.y) <= _EARSHOT


def _final_place(view: View, bomb: Bomb) -> tuple[float, float]:
    """Where a kicked bomb will be when its fuse ends, if it meets nothing but walls and crates."""
    x, y, (dx, dy) = bomb.x, bomb.y, bomb.drift
    for _ in range(min(bomb.fuse, _LONGEST_FUSE) if dx or dy else 0):
        if symbol_at(view.rows, *cell_at(x + dx + copysign(ROUND_RADIUS, dx), y)) in SOLID:
            dx *= -view.sliding.bounce
        if symbol_at(view.rows, *cell_at(x, y + dy + copysign(ROUND_RADIUS, dy))) in SOLID:
            dy *= -view.sliding.bounce
        dx, dy = dx * view.sliding.glide, dy * view.sliding.glide
        if symbol_at(view.rows, *cell_at(x + dx, y + dy)) not in SOLID:
            x, y = x + dx, y + dy
    return x, y


def burning(view: View, field: Field) -> list[Fire]:
    near = [blast for blast in view.blasts if _in_earshot(view, *blast.cell)]
    lasts = {area: blast.burn for blast in sorted(near, key=lambda each: each.burn) for area in blast.areas}
    return [Fire(1, last, field.area(area)) for area, last in lasts.items() if last]


def flare_ups(view: View, field: Field) -> list[Fire]:
    """A bomb that a chain set off early ignites again if its own fuse ends while it burns."""
    again = {
        (each.fuse, each.cell, each.reach)
        for each in view.blasts
        if 0 < each.fuse <= each.burn and _in_earshot(view, *each.cell)
    }
    return [_fire(fuse, field.blast(field.at(*cell), reach)) for fuse, cell, reach in again]


def lone_fires(field: Field, threats: Iterable[Threat]) -> list[Fire]:
    """Each bomb by its own fuse, as if none could set off another."""
    return [_fire(fuse, field.blast(cell, reach)) for fuse, cell, reach in threats]


def chained_fires(field: Field, threats: list[Threat], known: list[Fire]) -> list[Fire]:
    """The `known` fires and every bomb's, with chains, and with arms that pass crates broken before."""
    fires = list(known)
    unlit = {threat: threat.fuse for threat in threats}  # with the tick in which each will go off
    again: dict[Threat, int] = {}

    def spread(fire: Fire) -> None:
        for threat, tick in unlit.items():
            if fire.first < tick and threat.cell & fire.cells:
                unlit[threat] = fire.first

    for fire in known:
        spread(fire)
    now = broken = 0
    while due := unlit | again:
        threat = min(due, key=due.__getitem__)
        tick = unlit.pop(threat) if threat in unlit else again.pop(threat)
        if tick < threat.fuse < tick + BURN_TICKS:
            again[threat] = threat.fuse
        if tick > now:
            now, broken = tick, burnt_by([fire for fire in fires if fire.first < tick]) & field.crates
        fires.append(_fire(tick, field.blast(threat.cell, threat.reach, broken)))
        spread(fires[-1])
    return fires


def burnt_by(fires: Iterable[Fire]) -> Cells:
    cells = 0
    for fire in fires:
        cells |= fire.cells
    return cells


def falling_walls(view: View, field: Field) -> list[Fire]:
    """To a planner, a wall is a fire that never goes out."""
    ticks = HORIZON * STEP_TICKS
    if view.ticks + ticks < view.closing_tick:
        return []
    return [
        Fire(tick - view.ticks + 1, ticks, sum(field.at(*cell) for cell in cells))
        for tick, cells in view.falling_walls.items()
        if 0 <= tick - view.ticks < ticks
    ]


def barrel_paths(view: View, field: Field, fires: list[Fire]) -> list[Fire]:
    """A guess at the lanes down which barrels are flying, or will be thrown."""
    paths = []
    for barrel in view.barrels:
        cell = field.at(barrel.x, barrel.y)
        throws = (
            [1] if barrel.flying else [fire.first for fire in fires if fire.first > 1 and fire.cells & cell]
        )
        if throws:
            paths.append(Fire(min(throws), min(throws) + _FLIGHT_TICKS, field.blast(cell, _FLIGHT_CELLS)))
    return paths


def safe_ground(field: Field, fires: Iterable[Fire], margin: int = 0) -> list[Cells]:
    """For each step, the cells that do not burn in it, nor in the `margin` of steps after it."""
    safe = [field.open] * HORIZON
    for first, last, cells in fires:
        spared = ~cells
        for step in range(max(0, (first - 1) // STEP_TICKS - margin), min(HORIZON, -(-last // STEP_TICKS))):
            safe[step] &= spared
    return safe


def survivable(field: Field, safe: list[Cells]) -> Cells:
    """The cells from which some walk stays on safe ground throughout. A walker is in both cells of a step."""
    alive = field.open
    for ground in reversed(safe):
        alive = field.around(alive & ground) & ground
    return alive


def safe_moves(field: Field, here: Cells, safe: list[Cells]) -> Cells:
    """The cells to step to next, or to stay in, that leave a way to come through unhurt."""
    return field.around(here) & safe[0] & survivable(field, safe[1:]) if here & safe[0] else 0


def _fire(tick: int, cells: Cells) -> Fire:
    tick = min(tick, _LONGEST_FUSE)
    return Fire(tick, tick + BURN_TICKS - 1, cells)
