"""Keeps its orbit clear of the sun and leads its shots in a straight line, but never dodges."""

from random import Random

from arena.games.orbit.bots.helm import lead, lowest_point, nearest_rival, turn, turns_to
from arena.games.orbit.laws import SUN_RADIUS, TOP_SPEED
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, ShipState, place, velocity

SUN_CLEARANCE = 0.08
LEAD = 0.7  # of a straight line's, since the rival's path curves
RANGE = 1.3
SHOT_CHANCE = 0.3
RESERVE_ENERGY = 100
THRUST_SLACK = 3  # turns off the ideal heading


class Medium:
    def __init__(self, random: Random) -> None:
        self._random = random

    def __call__(self, view: View) -> list[Move]:
        you, rival = view.you, nearest_rival(view)
        if rival is None or you.energy < RESERVE_ENERGY:
            return []
        danger = max(abs(place(sun)) + sun.radius for sun in view.party.suns) if view.party else SUN_RADIUS
        if lowest_point(you) < danger + SUN_CLEARANCE:
            return [climb(you)]
        gap = place(rival) - place(you)
        if view.party and view.party.hits:  # against the clock it takes every shot, and allows for gravity
            turns = turns_to(you, lead(you, rival))
            return [turn(turns) if turns else "MISSILE"]
        if turns := turns_to(you, gap + velocity(rival) * LEAD * abs(gap) / TOP_SPEED):
            return [turn(turns)]
        return ["MISSILE"] if abs(gap) < RANGE and self._random.random() < SHOT_CHANCE else []


def climb(ship: ShipState) -> Move:
    """Speed up round the sun, in the way that the ship already goes."""
    clockwise = (velocity(ship) * place(ship).conjugate()).imag > 0
    turns = turns_to(ship, place(ship) * (1j if clockwise else -1j))
    return "ACCELERATE" if abs(turns) <= THRUST_SLACK else turn(turns)
