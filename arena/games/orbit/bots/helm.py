"""Steering that every house bot needs."""

from cmath import phase, rect
from math import cos, degrees, sin
from typing import NamedTuple

from arena.games.orbit.laws import MISSILE_LIGHTNESS, TOP_SPEED, TURN_DEGREES, radians
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, ShipState, place, velocity

LEAD_STEPS = 4
MOST_LEAD_TICKS = 45


class Plan(NamedTuple):
    worth: float  # in energy
    move: Move  # its first step


NO_PLAN = Plan(0, "PASS")


def nearest_rival(view: View) -> ShipState | None:
    return min(view.others, key=lambda other: abs(place(other) - place(view.you)), default=None)


def turns_to(you: ShipState, way: complex) -> int:
    """How many turns point the ship along `way`: positive to the right."""
    return round(degrees(phase(way / rect(1, radians(you.rotation)))) / TURN_DEGREES)


def lead(you: ShipState, rival: ShipState) -> complex:
    """The way to fire at a rival who coasts, allowing for the sun's pull on both it and the missile."""
    ticks = abs(place(rival) - place(you)) / TOP_SPEED
    rate, way = max(rival.energy, 1) ** -0.5, 0j
    for _ in range(LEAD_STEPS):
        ticks = min(ticks, MOST_LEAD_TICKS)
        target = place(rival) * cos(rate * ticks) + velocity(rival) * sin(rate * ticks) / rate
        way = target - place(you) * cos(ticks * MISSILE_LIGHTNESS**-0.5)
        ticks = (ticks + abs(way) / TOP_SPEED) / 2
    return way


def lowest_point(ship: ShipState) -> float:
    """Gravity here grows with distance, like a spring's pull, so an orbit is the sum of two circles."""
    swing = velocity(ship) * 1j * ship.energy**0.5
    return float(abs(abs(place(ship) + swing) - abs(place(ship) - swing)) / 2)


def turn(turns: int) -> Move:
    return "RIGHT" if turns > 0 else "LEFT"
