"""Divides its flock into squads, and sends each where it adds most."""

from random import Random

import numpy as np

from arena.engine.crowd import Floats
from arena.games.boids.bots.base import Bot
from arena.games.boids.flocking import Manner, fly_to, spread_to_fill
from arena.games.boids.protocol.view import View
from arena.games.boids.state import MAX_SPEED, Steer
from arena.games.boids.torus import Points, centre, shortest

SQUADS = 10
BOIDS_A_SQUAD_NEAR_HAWKS = 65
PATCH_FILL = 0.85  # of its radius
PLAN_TICKS = 6
HORIZON_TICKS = 300
RESPECT = 0.6  # how far rivals are expected to play well
RIVAL_SAMPLE = 5  # one boid in this many is looked at
TURN_TICKS = 8  # lost by changing course


class Forecast:
    """Who will be eating where. Its arrays have a column for each patch."""

    def __init__(self, view: View) -> None:
        food = view.field.food
        self.places = np.array([patch.place for patch in food])
        self.radii, self._amounts, self._bites, self._mouths = np.transpose(
            [(patch.radius, patch.amount, patch.bite, patch.mouths) for patch in food]
        )
        rivals = np.concatenate([np.zeros(0, complex), *(rival.places for rival in view.rivals.values())])
        self._rivals = self._bound_for(rivals)
        self.ours = np.zeros(len(food))

    def worth(self, boids: Floats, travel_ticks: Floats) -> Floats:
        """The food that more boids would add before the horizon; none if the patch will be bare by then."""
        left = self._amounts - travel_ticks * self._eaten_a_tick(self.ours)
        gain = self._our_share(self.ours + boids) - self._our_share(self.ours)
        worth: Floats = gain * (HORIZON_TICKS - travel_ticks) * (left > 0)
        return worth

    def _bound_for(self, rivals: Points) -> Floats:
        """Partly where they are now, and partly where a good player would send them."""
        nearest = abs(shortest(rivals[::RIVAL_SAMPLE, None] - self.places)).argmin(axis=1)
        now = RIVAL_SAMPLE * np.bincount(nearest, minlength=len(self.places))
        best: Floats = len(rivals) * self._mouths / self._mouths.sum()
        return RESPECT * best + (1 - RESPECT) * now

    def _eaten_a_tick(self, ours: Floats) -> Floats:
        eaten: Floats = self._bites * np.minimum(ours + self._rivals, self._mouths)
        return eaten

    def _our_share(self, ours: Floats) -> Floats:
        share: Floats = self._eaten_a_tick(ours) * ours / np.maximum(1, ours + self._rivals)
        return share


class Hard(Bot):
    manner = Manner(spread=0.6, agility=3)
    foresight = 6

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._goals = np.zeros(0, complex)  # by squad
        self._radii = np.zeros(SQUADS)
        self._replan_at = 0

    def forage(self, view: View) -> Steer:
        if self.tick >= self._replan_at:
            self._replan_at = self.tick + PLAN_TICKS
            self._plan(view)
        squads = view.flock.numbers % len(self._goals)
        manner = self.manner
        if not view.field.hawks:
            manner = manner._replace(spread=spread_to_fill(PATCH_FILL * self._radii[squads], view.flock))
        return fly_to(view.flock, self._goals[squads], self.tick, manner, view.field.rocks)

    def _plan(self, view: View) -> None:
        """Match the squad and patch that are worth most, then weigh the rest again."""
        count = self._squad_count(view)
        squads = [view.flock.places[view.flock.numbers % count == squad] for squad in range(count)]
        self._goals = np.resize(self._goals, count)
        forecast = Forecast(view)
        sizes = np.array([[len(squad)] for squad in squads], float)
        starts = np.array([[centre(squad)] for squad in squads])
        travel = np.maximum(abs(shortest(forecast.places - starts)) - forecast.radii, 0) / MAX_SPEED
        travel += TURN_TICKS * (forecast.places != self._goals[:, None])
        waiting = [squad for squad in range(count) if len(squads[squad])]
        while waiting:
            worth = forecast.worth(sizes[waiting], travel[waiting])
            best, patch = divmod(int(worth.argmax()), len(forecast.places))
            squad = waiting.pop(best)
            forecast.ours[patch] += len(squads[squad])
            self._goals[squad], self._radii[squad] = forecast.places[patch], forecast.radii[patch]

    def _squad_count(self, view: View) -> int:
        if view.field.hawks:
            return max(1, min(view.flock.size // BOIDS_A_SQUAD_NEAR_HAWKS, SQUADS))
        return SQUADS
