"""Runs after the ball, late and not quite straight. A level can have it keep the score close."""

from random import Random

from arena.games.pong.bots.driver import Driver
from arena.games.pong.bots.forecast import Forecast
from arena.games.pong.protocol import View
from arena.games.pong.state import Command

PACE = 0.8
GLANCE_STEPS = 12  # it looks at the ball only this often
WOBBLE = 0.25  # of the paddle's height
LEAD_STEPS = 18  # how far ahead of the ball it aims
TRIGGER_CHANCE = 0.01
MERCY = 2  # its error in paddle heights, for each point of its lead


class Easy:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._driver = Driver(PACE)
        self._forecast = Forecast()
        self._seen: View | None = None
        self._target = 0.0
        self._mercy: float | None = None  # None while the ball goes away
        self._opponent_plays = False

    def __call__(self, view: View) -> list[Command]:
        if self._seen is None:
            self._seen, self._target = view, view.level.court.height / 2
        elif view.tick - self._seen.tick >= GLANCE_STEPS:
            self._target = self._chase(self._seen, view)
            self._seen = view
        if view.level.easy_keeps_close:
            self._forecast.update(view)
            if view.lead < 0 and (ball := self._forecast.arrival) and ball.vx < 0:
                self._target = ball.y
        return self._driver.drive(view, self._target, launch=self._random.random() < TRIGGER_CHANCE)

    def _chase(self, before: View, now: View) -> float:
        level = now.level
        self._opponent_plays |= now.opponent_y != before.opponent_y
        if now.ball_x > before.ball_x:
            self._mercy = None
            return level.court.height / 2
        if self._mercy is None:
            self._mercy = self._draw_mercy(now)
        lead = (now.ball_y - before.ball_y) * LEAD_STEPS / GLANCE_STEPS
        return now.ball_y + lead + self._random.gauss(0, WOBBLE * level.paddles.height) + self._mercy

    def _draw_mercy(self, view: View) -> float:
        """How far it misjudges this shot. Someone who has never moved gets none."""
        spread = view.level.easy_keeps_close * MERCY * view.lead * view.level.paddles.height
        return self._random.gauss(0, spread) if spread > 0 and self._opponent_plays else 0.0
