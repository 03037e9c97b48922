"""Aims with the paddle's edge, waits where the return must come, and has missiles land with the ball."""

from random import Random

from arena.games.pong.bots.dodge import safest
from arena.games.pong.bots.driver import Driver
from arena.games.pong.bots.forecast import Arrival, Forecast, after_return
from arena.games.pong.level import Level
from arena.games.pong.protocol import View
from arena.games.pong.state import Command

AIMS = (-1.0, -0.66, -0.33, 0.0, 0.33, 0.66, 1.0)  # places on the paddle, from edge to edge
GUESSES = (-1.0, -0.5, 0.0, 0.5, 1.0)  # the same, for the opponent's
EDGE_MARGIN = 1.5
CORNER_STEPS = 3  # a ball this near a wall may bounce off it before a late paddle returns it
LAST_LOOK_STEPS = 30  # this long before a return, it aims again at where the opponent has settled
SALVO_STEPS = 5  # a missile this near in time to the ball leaves no room to return one and dodge the other
SALVO_SPREAD = 0.35  # of the paddle's height
WHIM = 4.0  # pixels of chance in the worth of a shot, so that nobody can learn its choices by heart


class Hard:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._driver = Driver()
        self._forecast = Forecast()
        self._target = 0.0
        self._leeway = 0.0
        self._looked_again = False

    def __call__(self, view: View) -> list[Command]:
        is_news = self._forecast.update(view)
        ball = self._forecast.arrival
        if ball is None:
            return self._driver.drive(view, view.level.court.height / 2)
        if ball.vx > 0:
            return self._attack(view, ball, is_news)
        is_near = ball.tick - view.tick <= LAST_LOOK_STEPS
        if is_news or (is_near and not self._looked_again):
            self._target, self._looked_again = self._best_return(view, ball), is_near
        return self._driver.drive(view, safest(view, self._target, ball))

    def _best_return(self, view: View, ball: Arrival) -> float:
        """Of the places that it can reach in time, the one that leaves the opponent furthest to run."""
        level = view.level
        half, speed = level.paddles.height / 2, level.paddles.speed
        if level.has_obstacles and ball.tick - view.tick > LAST_LOOK_STEPS:
            return (ball.y + level.court.height / 2) / 2  # it may yet be turned, so stay half-way
        reach = speed * (ball.tick - view.tick - 1)
        places = [place for place in _places(level, ball, AIMS) if abs(place - view.y - half) <= reach]

        def worth(place: float) -> float:
            shot = after_return(level, ball, place)
            run = abs(shot.y - view.opponent_y - half)
            return run - speed * (shot.tick - ball.tick) + self._random.uniform(0, WHIM)

        return max(places, key=worth, default=ball.y + ball.vy)

    def _attack(self, view: View, ball: Arrival, is_news: bool) -> list[Command]:
        """While the ball is on its way over: get in line for a shot if there is time, else get ready."""
        level = view.level
        if is_news:
            self._target, self._leeway = _waiting_place(level, ball)
        flight = (level.court.width - 2 * level.paddles.width) / level.missiles.speed
        steps_to_shot = ball.tick - flight - view.tick - 1
        off_line = abs(view.y + level.paddles.height / 2 - ball.y) - SALVO_SPREAD * level.paddles.height
        can_shoot = steps_to_shot > -SALVO_STEPS and off_line <= level.paddles.speed * max(0, steps_to_shot)
        can_get_back = abs(ball.y - self._target) <= self._leeway + level.paddles.speed * flight
        if view.stock and can_shoot and can_get_back:
            return self._driver.drive(view, safest(view, ball.y), launch=steps_to_shot < SALVO_STEPS)
        return self._driver.drive(view, safest(view, self._target))


def _places(level: Level, ball: Arrival, aims: tuple[float, ...]) -> list[float]:
    """Heights of a paddle's middle at which it returns the ball."""
    half = level.paddles.height / 2
    places = (ball.y + ball.vy + aim * (half - EDGE_MARGIN) for aim in aims)
    return [max(half + 1, min(level.court.height - half - 1, place)) for place in places]


def _waiting_place(level: Level, ball: Arrival) -> tuple[float, float]:
    """The best height from which to meet any return, and how far from there all are still in reach."""
    if level.has_obstacles:
        return level.court.height / 2, 0.0  # the ball may come back from anywhere
    balls = [ball]
    if not level.ball.radius <= ball.y + CORNER_STEPS * ball.vy <= level.court.height - level.ball.radius:
        balls.append(ball._replace(vy=-ball.vy))
    shots = [after_return(level, it, place) for it in balls for place in _places(level, it, GUESSES)]
    reaches = [(shot.y, level.paddles.speed * (shot.tick - ball.tick)) for shot in shots]
    highest, lowest = max(y - reach for y, reach in reaches), min(y + reach for y, reach in reaches)
    return (highest + lowest) / 2, max(0.0, (lowest - highest) / 2)
