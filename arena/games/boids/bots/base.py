"""What every house bot does alike."""

from abc import ABC, abstractmethod
from cmath import rect
from math import tau
from random import Random

from arena.games.boids.flocking import SANDBOX_FLOCK, STEER_EVERY, fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Ball, Circle, Command, Spawn, Steer
from arena.games.boids.torus import MIDDLE

WANDER_RADIUS = 0.18
WANDER_RATES = (0.012, 0.028)  # radians a tick
SANDBOX_SPREAD = 1.4


class Bot(ABC):
    def __init__(self, random: Random) -> None:
        self.random = random
        self.tick = random.randrange(10_000)  # so that no two flocks swirl in step
        self._loops = [(random.uniform(0, tau), way * random.uniform(*WANDER_RATES)) for way in (1, -1)]

    def __call__(self, view: View) -> list[Command]:
        self.tick += 1
        commands: list[Command] = []
        if view.ticks_left is None and view.flock.size < SANDBOX_FLOCK:
            commands.append(Spawn())
        if view.flock.size and self.tick % STEER_EVERY == 0:
            commands.append(self._play(view))
        return commands

    @abstractmethod
    def forage(self, view: View) -> Steer: ...

    @abstractmethod
    def push(self, view: View, ball: Ball, nest: Circle) -> Steer: ...

    def _play(self, view: View) -> Steer:
        if view.field.ball and view.nest:
            return self.push(view, view.field.ball, view.nest)
        return self.forage(view) if view.field.food else self._wander(view)

    def _wander(self, view: View) -> Steer:
        goal = MIDDLE + sum(rect(WANDER_RADIUS, start + rate * self.tick) for start, rate in self._loops)
        return fly_to(view.flock, goal, self.tick, spread=SANDBOX_SPREAD)
