"""Steering that every house bot needs."""

from cmath import phase, rect
from math import degrees
from typing import NamedTuple

from arena.games.orbit.laws import TURN_DEGREES, radians
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, ShipState, place


class Plan(NamedTuple):
    worth: float  # in energy
    move: Move  # its first step


NO_PLAN = Plan(0, "PASS")


def nearest_rival(view: View) -> ShipState | None:
    return min(view.others, key=lambda other: abs(place(other) - place(view.you)), default=None)


def turns_to(you: ShipState, way: complex) -> int:
    """How many turns point the ship along `way`: positive to the right."""
    return round(degrees(phase(way / rect(1, radians(you.rotation)))) / TURN_DEGREES)


def turn(turns: int) -> Move:
    return "RIGHT" if turns > 0 else "LEFT"
