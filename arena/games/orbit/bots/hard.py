"""Forecasts every ship and missile, and each tick does whichever is worth more: shooting or flying."""

from random import Random

from arena.games.orbit.bots.forecast import CLASSIC, Forecast
from arena.games.orbit.bots.gunner import Gunner
from arena.games.orbit.bots.helm import NO_PLAN, Plan, nearest_rival, turn, turns_to
from arena.games.orbit.bots.navigator import Navigator
from arena.games.orbit.laws import HULL_RADIUS
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move

FORESIGHT = 44  # ticks
DODGE_WEIGHT = 0.3  # a manoeuvre takes many ticks, in each of which the ship could have fired
JOUST_TICKS = 18  # enough to turn right round


class Hard:
    def __init__(self, random: Random) -> None:
        self._gunner = Gunner(random)
        self._navigator = Navigator()

    def __call__(self, view: View) -> list[Move]:
        party = view.party or CLASSIC
        forecast = Forecast(party, FORESIGHT)
        own_path = forecast.ship(view.you)
        flight = self._navigator.plan(view, party, forecast, own_path)
        shot = self._gunner.plan(view, forecast, own_path)
        best = max(shot, Plan(flight.worth * DODGE_WEIGHT, flight.move))
        if party.ram:
            best = max(best, joust(view, party.ram, forecast, own_path))
        return [best.move] if best.worth > 0 else []


def joust(view: View, ram: int, forecast: Forecast, own_path: list[complex]) -> Plan:
    """Meet a coming collision nose first."""
    if rival := nearest_rival(view):
        for own, other in zip(own_path[1:JOUST_TICKS], forecast.ship(rival)[1:], strict=False):
            if abs(other - own) < 2 * HULL_RADIUS:
                turns = turns_to(view.you, other - own)
                return Plan(ram, turn(turns)) if abs(turns) > 1 else NO_PLAN
    return NO_PLAN
