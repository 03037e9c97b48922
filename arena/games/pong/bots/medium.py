"""Foresees the bounces, meets the ball about in the middle, and sidesteps missiles."""

from random import Random

from arena.games.pong.bots.dodge import safest
from arena.games.pong.bots.driver import Driver
from arena.games.pong.bots.forecast import Forecast
from arena.games.pong.protocol import View
from arena.games.pong.state import Command

ERROR = 0.025  # in its aim, as a share of the paddle's height for each pixel a step of the ball's speed
RELOAD_STEPS = 50


class Medium:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._driver = Driver()
        self._forecast = Forecast()
        self._target: float | None = None
        self._next_shot = 0

    def __call__(self, view: View) -> list[Command]:
        if self._forecast.update(view) or self._target is None:
            self._target = self._choose(view)
        lined_up = abs(view.y - view.opponent_y) < view.level.paddles.height / 2
        launch = lined_up and view.stock > 0 and view.tick >= self._next_shot
        if launch:
            self._next_shot = view.tick + RELOAD_STEPS
        return self._driver.drive(view, safest(view, self._target, self._forecast.arrival), launch=launch)

    def _choose(self, view: View) -> float:
        ball = self._forecast.arrival
        if ball is None or ball.vx > 0:
            return view.level.court.height / 2
        return ball.y + self._random.gauss(0, ERROR * view.level.paddles.height * abs(ball.vx))
