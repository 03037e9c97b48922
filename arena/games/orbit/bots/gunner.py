"""The hard bot's aim: fly imaginary shots, and see how close they pass to where rivals will be."""

from cmath import rect
from random import Random

import numpy as np

from arena.games.orbit.bots.forecast import Forecast, circle
from arena.games.orbit.bots.helm import NO_PLAN, Plan, turn
from arena.games.orbit.laws import COSTS, HIT_ENERGY, HIT_RADIUS, TURN_DEGREES, WEAPONS, radians
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, ShipState, place, velocity

RIVALS_WATCHED = 3
RESERVE_ENERGY = 60
TURNS_IN_A_CIRCLE = 360 // TURN_DEGREES
PATIENCE = 0.93  # what a shot keeps of its worth for each turn that it must wait
LEAST_DOUBT = 0.01
# How far a rival may stray from its forecast, in units for each tick squared.
CALM_STRAY, RESTLESS_STRAY = 0.00008, 0.0005
THRUST_SIGN = 0.0005  # a change of velocity that gravity does not explain
MEMORY = 0.97


class Gunner:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._goal = 0  # the best rotation found so far
        self._restlessness: dict[int, float] = {}  # the share of recent ticks in which a rival thrust
        self._expected: dict[int, complex] = {}

    def plan(self, view: View, forecast: Forecast, own_path: list[complex]) -> Plan:
        you = view.you
        rivals = sorted(view.others, key=lambda other: abs(place(other) - place(you)))[:RIVALS_WATCHED]
        if not rivals or you.energy < RESERVE_ENERGY:
            return NO_PLAN
        paths = [forecast.ship(rival) for rival in rivals]
        strays = np.array([[self._stray(rival, path)] for rival, path in zip(rivals, paths, strict=True)])
        doubt = LEAST_DOUBT + strays * np.arange(1, forecast.ticks) ** 2
        targets = np.array(paths)[:, :-1]  # a missile strikes before its target moves
        rocks = view.party.rocks if view.party else []
        cover = np.array([circle(rock, forecast.ticks) for rock in rocks]).reshape(-1, forecast.ticks)
        cover_radii = np.array([rock.radius for rock in rocks])[:, None]
        prize = HIT_ENERGY * (1 + 1 / len(view.others))  # a lone rival's loss is all gain

        def worth(move: Move, turns: int) -> float:
            kind, speed, energy = WEAPONS[move]
            heading, start = radians(you.rotation + turns * TURN_DEGREES), abs(turns) + 1
            shot = forecast.missile(
                kind, own_path[start], rect(speed, heading), heading, energy, paths[0], start
            )
            margin = HIT_RADIUS - abs(shot[1:] - targets)
            chance = (0.5 + margin / (2 * doubt)).clip(0, 1) * np.minimum(1, HIT_RADIUS / doubt)
            if rocks:
                chance *= (abs(shot - cover) > cover_radii).all(axis=0).cumprod()[1:]
            return float((chance.max() * prize - COSTS[move]) * PATIENCE ** abs(turns) - abs(turns))

        plans = [Plan(worth(move, 0), move) for move in ("MISSILE", "SEEKING")]
        # Each tick tries the best heading so far, a neighbour of it, and any other.
        goal = _shortest(round((self._goal - you.rotation) / TURN_DEGREES))
        tries = {goal, _shortest(goal + self._random.choice((-1, 1))), _shortest(self._random.randrange(360))}
        best, turns = max((worth("MISSILE", turns), turns) for turns in tries - {0})
        self._goal = you.rotation + (turns * TURN_DEGREES if best > plans[0].worth else 0)
        return max(*plans, Plan(best, turn(turns)))

    def _stray(self, rival: ShipState, path: list[complex]) -> float:
        thrust = abs(velocity(rival) - self._expected.get(rival.id, velocity(rival))) > THRUST_SIGN
        self._expected[rival.id] = path[1] - path[0]
        restlessness = self._restlessness.get(rival.id, 0) * MEMORY + thrust * (1 - MEMORY)
        self._restlessness[rival.id] = restlessness
        return CALM_STRAY + RESTLESS_STRAY * restlessness


def _shortest(turns: int) -> int:
    return (turns + TURNS_IN_A_CIRCLE // 2) % TURNS_IN_A_CIRCLE - TURNS_IN_A_CIRCLE // 2
