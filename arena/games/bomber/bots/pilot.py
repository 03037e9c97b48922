"""What every house bot shares: it walks from the middle of one cell to the next, and thinks in between."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from arena.games.bomber.bots.field import Cells, Field, each, field_of
from arena.games.bomber.bots.forecast import (
    HORIZON,
    STEP_TICKS,
    Fire,
    Threat,
    burnt_by,
    safe_ground,
    safe_moves,
)
from arena.games.bomber.grid import STRIDE, centre_of
from arena.games.bomber.protocol import View
from arena.games.bomber.state import DIRECTIONS, Command, Drop, Move, Stop

_RIVALS_WATCHED = 2
_KICKING_FUSES = range(25, 60)  # ticks: enough for the kicker to get away, too few to roll back


class Plan(NamedTuple):
    step_to: Cells
    drop: bool = False  # a bomb where it stands, before it steps


class Pilot(ABC):
    view: View
    field: Field
    here: Cells
    rivals: list[Cells]  # the nearest first

    def __init__(self, random: Random) -> None:
        self.random = random
        self._target: Cells = 0
        self._next_thought = 0

    @abstractmethod
    def plan(self) -> Plan:
        """Choose the next step."""

    def __call__(self, view: View) -> Sequence[Command]:
        self.view, self.field = view, field_of(view.rows)
        self.here = self.field.at(view.me.x, view.me.y)
        if not self._target:  # a random first wait keeps several bots from all thinking in the same tick
            self._target, self._next_thought = self.here, view.ticks + self.random.randrange(STEP_TICKS)
        drop = False
        if view.ticks >= self._next_thought or not self._target & self.field.open:
            self.rivals = self._find_rivals()
            self._target, drop = self.plan()
            self._next_thought = view.ticks + STEP_TICKS
        x, y = centre_of(self.field.place_of(self._target))
        heading = _towards(x - view.me.x), _towards(y - view.me.y)
        walk: Command = Move(DIRECTIONS[heading]) if heading in DIRECTIONS else Stop()
        return (Drop(), walk) if drop else (walk,)

    def _find_rivals(self) -> list[Cells]:
        me = self.view.me
        nearest = sorted(self.view.rivals, key=lambda rival: abs(rival.x - me.x) + abs(rival.y - me.y))
        return [self.field.at(rival.x, rival.y) for rival in nearest[:_RIVALS_WATCHED]]

    @property
    def bombs_in_hand(self) -> int:
        """None while it stands on one."""
        view = self.view
        if any(self.field.at(bomb.x, bomb.y) == self.here for bomb in view.bombs):
            return 0
        return view.me.bombs - sum(bomb.owner == view.seat for bomb in view.bombs)

    @property
    def new_bomb(self) -> Threat:
        return Threat(self.view.fuse_ticks, self.here, self.view.me.reach)

    @property
    def stumbling_blocks(self) -> list[Fire]:
        """With kicking boots on, walking over a bomb would send it somewhere unplanned."""
        bombs = self.view.bombs if self.view.me.kicks else []
        return [Fire(1, bomb.fuse, self.field.at(bomb.x, bomb.y) & ~self.here) for bomb in bombs]

    def kick(self) -> Cells:
        """A bomb next door that has time to slide towards the nearest rival, if there is one."""
        view, field = self.view, self.field
        for bomb in view.bombs if view.me.kicks and view.rivals else ():
            cell, rival = field.at(bomb.x, bomb.y), self.rivals[0]
            ready = (
                bomb.fuse in _KICKING_FUSES and not any(bomb.drift) and field.distance(cell, self.here) == 1
            )
            if ready and field.distance(cell, rival) < field.distance(self.here, rival) > bomb.reach:
                return cell
        return 0

    def firing_spots(self, rival: Cells) -> Cells:
        """Where a bomb would have the rival in line, at arm's length if there is room."""
        in_line = self.field.blast(rival, self.view.me.reach) & self.field.open
        return in_line & ~self.field.around(rival) or in_line

    def pick(self, cells: Cells) -> Cells:
        return self.random.choice(list(each(cells))) if cells else self.here

    def towards(self, goals: Cells, moves: Cells) -> Cells:
        return self.pick(self.field.nearest(moves, goals))

    def escapes(self, fires: list[Fire], margin: int) -> Cells:
        """The safe moves, with the margin if possible. When none is safe, those that last the longest."""
        field = self.field
        if margin and (moves := safe_moves(field, self.here, safe_ground(field, fires, margin))):
            return moves
        safe = safe_ground(field, fires)
        horizon = HORIZON
        while horizon and not (moves := safe_moves(field, self.here, safe[:horizon])):
            horizon = horizon * 2 // 3
        return moves or field.nearest(field.around(self.here) & field.open, safe[0])

    def digging_spots(self, goal: Cells, fires: list[Fire]) -> Cells:
        """The places within reach, next to a crate that nothing will break yet, that are nearest the goal."""
        field = self.field
        spots = field.around(field.crates & ~burnt_by(fires)) & field.reachable(self.here)
        return field.nearest(spots, goal, walking=False) if spots else 0


def _towards(gap: float) -> int:
    return (gap > STRIDE / 2) - (gap < -STRIDE / 2)
