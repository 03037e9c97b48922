"""Leads its shots along a straight line, holds fire through the sun, and never dodges."""

from random import Random

from arena.games.orbit.bots.helm import nearest_rival, turn, turns_to
from arena.games.orbit.laws import TOP_SPEED
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, place, velocity

SHOT_CHANCE = 0.3


class Medium:
    def __init__(self, random: Random) -> None:
        self._random = random

    def __call__(self, view: View) -> list[Move]:
        rival = nearest_rival(view)
        if rival is None:
            return []
        gap = place(rival) - place(view.you)
        if turns := turns_to(view.you, gap + velocity(rival) * abs(gap) / TOP_SPEED * 0.7):
            return [turn(turns)]
        return ["MISSILE"] if self._random.random() < SHOT_CHANCE else []
