"""Runs after the ball, late and not quite straight."""

from random import Random

from arena.games.pong.bots.driver import Driver
from arena.games.pong.protocol import View
from arena.games.pong.state import Command

PACE = 0.8
GLANCE_STEPS = 12  # it looks at the ball only this often
WOBBLE = 0.25  # of the paddle's height
LEAD_STEPS = 18  # how far ahead of the ball it aims
TRIGGER_CHANCE = 0.01


class Easy:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._driver = Driver(PACE)
        self._seen: View | None = None
        self._target = 0.0

    def __call__(self, view: View) -> list[Command]:
        if self._seen is None:
            self._seen, self._target = view, view.level.court.height / 2
        elif view.tick - self._seen.tick >= GLANCE_STEPS:
            self._target = self._chase(self._seen, view)
            self._seen = view
        return self._driver.drive(view, self._target, launch=self._random.random() < TRIGGER_CHANCE)

    def _chase(self, before: View, now: View) -> float:
        if now.ball_x > before.ball_x:
            return now.level.court.height / 2
        lead = (now.ball_y - before.ball_y) * LEAD_STEPS / GLANCE_STEPS
        return now.ball_y + lead + self._random.gauss(0, WOBBLE * now.level.paddles.height)
