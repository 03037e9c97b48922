"""What every house bot does alike."""

from abc import ABC, abstractmethod
from cmath import rect
from math import tau
from random import Random

from arena.games.boids.bots.striker import strike
from arena.games.boids.flocking import SANDBOX_FLOCK, STEER_EVERY, Manner, fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Command, Spawn, Steer
from arena.games.boids.torus import MIDDLE

WANDER_RADIUS = 0.21
WANDER_RATES = (0.014, 0.03)  # radians a tick
WANDERING = Manner(spread=1.2)


class Bot(ABC):
    manner: Manner
    foresight = 0  # how many ticks of a ball's roll it allows for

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

    def _play(self, view: View) -> Steer:
        if view.field.ball and view.nest:
            return strike(view.flock, view.field.ball, view.nest, self.tick, self.manner, self.foresight)
        return self.forage(view) if view.field.food else self._wander(view)

    def _wander(self, view: View) -> Steer:
        goal = MIDDLE + sum(rect(WANDER_RADIUS, start + rate * self.tick) for start, rate in self._loops)
        return fly_to(view.flock, goal, self.tick, WANDERING)
