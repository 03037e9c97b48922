"""Sprays missiles somewhere near where its rival is now, and wastes energy on whims."""

from cmath import rect
from random import Random

from arena.games.orbit.bots.helm import nearest_rival, turn, turns_to
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, place

WHIMS: tuple[Move, ...] = ("ACCELERATE", "LEFT", "RIGHT")
WHIM_CHANCE = 0.6
SHOT_CHANCE = 0.035
WORST_AIM = 1.2  # radians


class Easy:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._error = 0.0

    def __call__(self, view: View) -> list[Move]:
        rival = nearest_rival(view)
        if rival is None:
            return []
        if self._random.random() < SHOT_CHANCE:
            self._error = self._random.uniform(-WORST_AIM, WORST_AIM)
            return ["MISSILE"]
        if self._random.random() < WHIM_CHANCE:
            return [self._random.choice(WHIMS)]
        turns = turns_to(view.you, (place(rival) - place(view.you)) * rect(1, self._error))
        return [turn(turns)] if turns else []
