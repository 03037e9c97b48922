"""Divides its flock into squads, and sends each where it adds most."""

from dataclasses import dataclass
from random import Random

import numpy as np

from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import fly_to, steer
from arena.games.boids.protocol.view import View
from arena.games.boids.state import MAX_SPEED, Ball, Circle, Patch, Steer
from arena.games.boids.torus import centre, shortest, unit

SQUADS = 5
BOIDS_A_SQUAD_NEAR_HAWKS = 45
SPREAD = 0.8
SPREAD_NEAR_HAWKS = 0.5
PLAN_TICKS = 6
RIVAL_REACH = 0.12  # rivals this far outside a patch are taken to be coming
TURN_TICKS = 8  # lost by changing course
LEAD_TICKS = 6
RUN_UP = 0.06
ATTACK_ANGLE = 0.7  # radians off the line from the nest through the ball


@dataclass
class Plan:
    """Who will be eating at one patch."""

    patch: Patch
    rivals: int
    ours: int = 0

    def worth(self, boids: int, travel_ticks: float) -> float:
        """The food a tick that these boids would add, averaged over the journey and the meal."""
        left = self.patch.amount - travel_ticks * self._eaten_a_tick(self.ours)
        meal_ticks = max(left, 0) / self._eaten_a_tick(self.ours + boids)
        gain = self._our_share(self.ours + boids) - self._our_share(self.ours)
        return gain * meal_ticks / (meal_ticks + travel_ticks + 1)

    def _eaten_a_tick(self, ours: int) -> float:
        return self.patch.bite * min(ours + self.rivals, self.patch.mouths)

    def _our_share(self, ours: int) -> float:
        return self._eaten_a_tick(ours) * ours / max(1, ours + self.rivals)


class Hard(Bot):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._goals = np.zeros(0, complex)  # by squad
        self._replan_at = 0

    def forage(self, view: View) -> Steer:
        if self.tick >= self._replan_at:
            self._replan_at = self.tick + PLAN_TICKS
            self._plan(view)
        goals = self._goals[view.flock.numbers % len(self._goals)]
        spread = SPREAD_NEAR_HAWKS if view.field.hawks else SPREAD
        return fly_to(view.flock, goals, self.tick, rocks=view.field.rocks, spread=spread)

    def push(self, view: View, ball: Ball, nest: Circle) -> Steer:
        """Each boid that is behind the ball hits it; the rest circle round to get there."""
        drift = LEAD_TICKS * complex(ball.vx, ball.vy)
        target = ball.place + drift
        aim = unit(nest.place - target - drift)
        to_ball = shortest(target - view.flock.places)
        off_line = np.angle(to_ball * aim.conjugate())
        closer_to_line = np.sign(off_line) * np.maximum(abs(off_line) - ATTACK_ANGLE, 0)
        round_the_ball = to_ball - (ball.radius + RUN_UP) * aim * np.exp(0.5j * closer_to_line)
        ways = np.where(abs(off_line) < ATTACK_ANGLE, to_ball, round_the_ball)
        return steer(view.flock, ways, np.full(view.flock.size, MAX_SPEED))

    def _plan(self, view: View) -> None:
        """Match the squad and patch that are worth most, then weigh the rest again."""
        count = max(1, view.flock.size // BOIDS_A_SQUAD_NEAR_HAWKS) if view.field.hawks else SQUADS
        if count != len(self._goals):
            self._goals = np.zeros(count, complex)
        rivals = np.concatenate([np.zeros(0, complex), *(rival.places for rival in view.rivals.values())])
        plans = [
            Plan(patch, int((abs(shortest(rivals - patch.place)) < patch.radius + RIVAL_REACH).sum()))
            for patch in view.field.food
        ]
        membership = view.flock.numbers % count
        squads = {n: places for n in range(count) if len(places := view.flock.places[membership == n])}
        travel = {n: self._travel_ticks(n, centre(places), plans) for n, places in squads.items()}
        while squads:
            options = ((n, index) for n in squads for index in range(len(plans)))
            n, index = max(options, key=lambda o: plans[o[1]].worth(len(squads[o[0]]), travel[o[0]][o[1]]))
            plans[index].ours += len(squads.pop(n))
            self._goals[n] = plans[index].patch.place

    def _travel_ticks(self, squad: int, start: complex, plans: list[Plan]) -> list[float]:
        patches = (plan.patch for plan in plans)
        return [
            max(0, abs(shortest(patch.place - start)) - patch.radius) / MAX_SPEED
            + TURN_TICKS * (patch.place != complex(self._goals[squad]))
            for patch in patches
        ]
