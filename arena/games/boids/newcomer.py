"""What a first-time player means to do: take the lure to a patch nearby, and wait there until it is bare.

It never splits the flock or crosses an edge on purpose, and it takes no notice of rivals.
"""

from random import Random

from arena.engine.pad import Button
from arena.games.boids.controls import LURE_SPEED
from arena.games.boids.level import Setup
from arena.games.boids.state import Circle, Patch, Snapshot
from arena.games.boids.torus import unit

NOTICE_TICKS = (10, 40)  # to see that a patch has gone, and choose another
WHIM = 0.4  # by which it misjudges distances
NEAR_ENOUGH = 0.6  # of a patch's radius
LET_GO_TICKS = 8  # how early it lets go of a moving lure
TAP_DISTANCE = 0.15  # nearer than this, it taps and looks
LOOK_TICKS = 12


class Newcomer:
    def __init__(self, setup: Setup, seat: int, dice: Random) -> None:
        self._seat, self._dice = seat, dice
        self._patch: Patch | None = None
        self._choose_at = dice.randint(*NOTICE_TICKS)
        self._was_at: complex | None = None
        self._tap_at = 0

    def __call__(self, seen: Snapshot) -> frozenset[Button]:
        lure = seen.lures[self._seat]
        if lure is None:
            return frozenset()
        if lure.post and self._dice.random() < 1 / LOOK_TICKS:
            return frozenset({"b"})  # it split the flock by a slip
        drift = unit(lure.place - (lure.place if self._was_at is None else self._was_at))
        self._was_at = lure.place
        goal = seen.field.ball or self._chosen_patch(seen, lure.place)
        return self._towards(goal, lure.place + drift * LURE_SPEED * LET_GO_TICKS, seen.tick)

    def _chosen_patch(self, seen: Snapshot, here: complex) -> Patch | None:
        food = seen.field.food
        if self._patch and all(patch.id != self._patch.id for patch in food):
            self._patch, self._choose_at = None, seen.tick + self._dice.randint(*NOTICE_TICKS)
        if food and self._patch is None and seen.tick >= self._choose_at:
            self._patch = min(
                food, key=lambda patch: abs(patch.place - here) * self._dice.uniform(1 - WHIM, 1 + WHIM)
            )
        return self._patch

    def _towards(self, goal: Circle | None, here: complex, tick: int) -> frozenset[Button]:
        if goal is None or tick < self._tap_at:
            return frozenset()
        way = goal.place - here
        gaps: dict[Button, float] = {"right": way.real, "left": -way.real, "down": way.imag, "up": -way.imag}
        held = frozenset(button for button, gap in gaps.items() if gap > NEAR_ENOUGH * goal.radius)
        if held and abs(way) < TAP_DISTANCE:
            self._tap_at = tick + LOOK_TICKS
        return held
