"""What a first-time player means to do: go to where the ball seems to be heading, and foresee no bounce."""

from random import Random

from arena.engine.pad import Button
from arena.games.pong.level import STEPS_A_SECOND, Setup
from arena.games.pong.state import Snapshot

LOOK_AHEAD_STEPS = 0.5 * STEPS_A_SECOND
MISJUDGEMENT = 0.05  # of the court's height, drawn afresh for each shot
NEAR_ENOUGH = 0.25  # of the paddle's height
LET_GO_STEPS = 0.15 * STEPS_A_SECOND  # how early it lets go of a moving paddle
TRIGGER_CHANCE = 0.1


class Newcomer:
    def __init__(self, setup: Setup, seat: int, dice: Random) -> None:
        self._level, self._seat, self._dice = setup.level, seat, dice
        self._was_coming = False
        self._error = 0.0

    def __call__(self, seen: Snapshot) -> frozenset[Button]:
        own, paddles = seen.sides[self._seat], self._level.paddles
        middle = own.y + paddles.height / 2 + own.direction * paddles.speed * LET_GO_STEPS
        gap = self._target(seen) - middle
        held: set[Button] = set()
        if abs(gap) > NEAR_ENOUGH * paddles.height:
            held.add("down" if gap > 0 else "up")
        if own.stock and self._dice.random() < TRIGGER_CHANCE:
            held.add("a")
        return frozenset(held)

    def _target(self, seen: Snapshot) -> float:
        court, (x, y, vx, vy) = self._level.court, seen.ball
        is_coming = (vx > 0) == bool(self._seat)
        if is_coming and not self._was_coming:
            self._error = self._dice.gauss(0, MISJUDGEMENT * court.height)
        self._was_coming = is_coming
        if not is_coming:
            return court.height / 2
        steps = min(LOOK_AHEAD_STEPS, abs((court.width * self._seat - x) / vx))
        return y + vy * steps + self._error
