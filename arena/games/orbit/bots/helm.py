"""Steering that every house bot needs."""

from cmath import phase, rect
from math import degrees

from arena.games.orbit.laws import TURN_DEGREES, radians
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, ShipState, place


def nearest_rival(view: View) -> ShipState | None:
    return min(view.others, key=lambda other: abs(place(other) - place(view.you)), default=None)


def turns_to(you: ShipState, way: complex) -> int:
    """How many turns point the ship along `way`: positive to the right."""
    return round(degrees(phase(way / rect(1, radians(you.rotation)))) / TURN_DEGREES)


def turn(turns: int) -> Move:
    return "RIGHT" if turns > 0 else "LEFT"


def burn_towards(you: ShipState, way: complex, slack: int = 2) -> Move:
    """Thrust if the ship is within `slack` turns of pointing along `way`, and else turn."""
    turns = turns_to(you, way)
    return "ACCELERATE" if abs(turns) <= slack else turn(turns)
