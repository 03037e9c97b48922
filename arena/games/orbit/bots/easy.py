"""Shoots at where its rival is, not where it will be, and wastes energy on whims."""

from random import Random

from arena.games.orbit.bots.helm import nearest_rival, turn, turns_to
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, place

WHIMS: tuple[Move, ...] = ("ACCELERATE", "ACCELERATE", "LEFT", "RIGHT", "MINE")
WHIM_CHANCE = 0.25
SHOT_CHANCE = 0.1


class Easy:
    def __init__(self, random: Random) -> None:
        self._random = random

    def __call__(self, view: View) -> list[Move]:
        rival = nearest_rival(view)
        if rival is None:
            return []
        if self._random.random() < WHIM_CHANCE:
            return [self._random.choice(WHIMS)]
        if turns := turns_to(view.you, place(rival) - place(view.you)):
            return [turn(turns)]
        return ["MISSILE"] if self._random.random() < SHOT_CHANCE else []
