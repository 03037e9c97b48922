"""A player's body, and how walls push it back."""

from math import floor, sqrt

import pymunk

from arena.games.bomber.grid import HALF_WIDTH, STRIDE, Cell, cell_at, centre_of
from arena.games.bomber.level import Start
from arena.games.bomber.rules.board import Board
from arena.games.bomber.state import HEADINGS, Bomber, Direction

_TOLERANCE = 0.001  # an overlap with a wall that is let be
_PUSH_BACK = 1.05
_SWEEP = HALF_WIDTH + STRIDE * _PUSH_BACK**2  # no wall further from the centre matters in one tick
_DIAGONAL = STRIDE * sqrt(0.5)
_VELOCITIES = {
    direction: (dx * _DIAGONAL, dy * _DIAGONAL) if dx and dy else (dx * STRIDE, dy * STRIDE)
    for direction, (dx, dy) in HEADINGS.items()
}
_STILL = (0.0, 0.0)


class Walker:
    def __init__(self, space: pymunk.Space, seat: int, spawn: Cell, start: Start) -> None:
        self.seat = seat
        self.body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.body.position = self.x, self.y = centre_of(spawn)
        space.add(self.body)
        self.facing: Direction = "S"
        self.velocity = _STILL
        self.lives, self.bombs, self.reach, self.kicks = start.lives, start.bombs, start.reach, start.kick
        self.safe_until = -1  # the last tick in which fire does no harm
        self.connected = True
        self.pinned = False  # under a fallen wall
        self.out_at: int | None = None  # the tick in which it died or left
        self.fate = ""
        self.crates_broken = 0

    @property
    def cell(self) -> Cell:
        return cell_at(self.x, self.y)

    @property
    def walking(self) -> bool:
        return self.velocity != _STILL

    def walk(self, direction: Direction) -> None:
        if not self.pinned:
            self.facing = direction
            self.body.velocity = self.velocity = _VELOCITIES[direction]

    def stop(self) -> None:
        if self.walking:
            self.body.velocity = self.velocity = _STILL

    def retire(self, tick: int, fate: str) -> None:
        self.out_at, self.fate = tick, fate
        self.stop()

    def place(self, x: float, y: float) -> None:
        self.body.position = self.x, self.y = x, y

    def meet_walls(self, board: Board) -> None:
        """Answer the step just taken as if it had gone along x first, and then along y."""
        x, y = self.body.position
        solids = board.solids_near(x, y, _SWEEP)
        x = _pushed_back(x, self.y, self.velocity[0], solids)
        y = _pushed_back(y, x, self.velocity[1], [(row, column) for column, row in solids])
        self.place(x, y)

    def state(self, tick: int) -> Bomber:
        shield = max(0, self.safe_until - tick)
        return Bomber(
            self.x,
            self.y,
            self.facing,
            self.lives,
            shield,
            self.bombs,
            self.reach,
            self.kicks,
            self.connected,
        )


def _pushed_back(along: float, across: float, travel: float, solids: list[Cell]) -> float:
    """The coordinate on one axis, after each solid cell (given as along, across) has pushed in turn.

    Real bots carry a copy of this arithmetic, so even the order of its operations is fixed.
    """
    if not travel:
        return along
    first, last = floor(along - HALF_WIDTH), floor(along + HALF_WIDTH)
    for cell, lane in solids:
        if first <= cell <= last and 0.5 + HALF_WIDTH - abs(across - (lane + 0.5)) > _TOLERANCE:
            overlap = abs(abs(along - (cell + 0.5)) - 0.5 - HALF_WIDTH)
            if overlap > _TOLERANCE:
                along -= overlap * _PUSH_BACK if travel > 0 else -overlap * _PUSH_BACK
    return along
