"""Sprays missiles somewhere near where its rival is now, and wastes energy on whims.

Where a round's hits are told, it spars instead: it aims with care while behind, and eases off once ahead.
"""

from cmath import rect
from random import Random

from arena.games.orbit.bots.helm import lead, nearest_rival, turn, turns_to
from arena.games.orbit.bots.swerve import clear_the_sun
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, ShipState, place

WHIMS: tuple[Move, ...] = ("ACCELERATE", "LEFT", "RIGHT")
WHIM_CHANCE = 0.6
SHOT_CHANCE = 0.035
WORST_AIM = 1.2  # radians
SPARRING_SHOT_CHANCE = 0.11  # while level
EASING = 0.6  # the share of that which is left for each hit by which it leads
LEAST_SHOT_CHANCE = 0.015


class Easy:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._error = 0.0

    def __call__(self, view: View) -> list[Move]:
        rival = nearest_rival(view)
        if rival is None:
            return []
        if view.party and view.party.hits:
            return self._spar(view, rival, view.party.hits)
        if self._random.random() < SHOT_CHANCE:
            self._error = self._random.uniform(-WORST_AIM, WORST_AIM)
            return ["MISSILE"]
        if self._random.random() < WHIM_CHANCE:
            return [self._random.choice(WHIMS)]
        turns = turns_to(view.you, (place(rival) - place(view.you)) * rect(1, self._error))
        return [turn(turns)] if turns else []

    def _spar(self, view: View, rival: ShipState, hits: list[int]) -> list[Move]:
        if swerve := clear_the_sun(view):
            return [swerve]
        turns = turns_to(view.you, lead(view.you, rival))
        ahead = hits[view.you.id] - max(hits[other.id] for other in view.others)
        chance = max(SPARRING_SHOT_CHANCE * EASING ** max(ahead, 0), LEAST_SHOT_CHANCE)
        if turns:
            return [turn(turns)]
        return ["MISSILE"] if ahead < 0 or self._random.random() < chance else []
