"""Where the ball will meet a paddle. A state has no velocity, so that comes from two states."""

from typing import NamedTuple

from arena.games.pong.level import Level
from arena.games.pong.protocol import STEPS_A_STATE, View
from arena.games.pong.rules.ball import HURRY, SLOW, returned

HORIZON = 400  # steps
ON_COURSE = 0.02  # a ball this near to its forecast has met nothing

# How far a slow ball goes between two states, in units of its vx at the second.
_HURRIED_STEPS = sum(HURRY**-step for step in range(1, STEPS_A_STATE + 1))


class Arrival(NamedTuple):
    """The ball as a paddle meets it."""

    tick: int
    x: float
    y: float
    vx: float
    vy: float


def fly(level: Level, ball: Arrival, path: list[tuple[float, float]] | None = None) -> Arrival:
    """Follow the ball, by the rules, to either end. `path` gets its place after each step."""
    start, x, y, vx, vy = ball
    left, right = level.face, level.court.width - level.face
    top, bottom = level.ball.radius, level.court.height - level.ball.radius
    tick = start
    for tick in range(start + 1, start + HORIZON):  # noqa: B007
        if x + vx <= left if vx < 0 else x + vx >= right:
            break
        if top <= y + vy <= bottom:
            x += vx
            y += vy
        else:
            vy = -vy
        if -SLOW < vx < SLOW:
            vx *= HURRY
        if path is not None:
            path.append((x, y))
    return Arrival(tick, x, y, vx, vy)


def after_return(level: Level, arrival: Arrival, middle: float) -> Arrival:
    """Where the ball arrives next, once a paddle with its middle at this height has returned it."""
    vx, vy = returned(level, arrival.vx, arrival.vy, arrival.y - middle)
    return fly(level, arrival._replace(vx=vx * HURRY if abs(vx) < SLOW else vx, vy=vy))


class Forecast:
    """Works a flight out once, and again only when the ball strays from it. It foresees no obstacle."""

    def __init__(self) -> None:
        self.arrival: Arrival | None = None
        self._path: list[tuple[float, float]] = []
        self._path_start = 0
        self._was_on_course = False
        self._last: View | None = None

    def update(self, view: View) -> bool:
        """Look at a state. True if there is a new arrival."""
        last, self._last = self._last, view
        was_on_course, self._was_on_course = self._was_on_course, self._on_course(view)
        # A ball that has just left its course bounced between these two states, which so show no velocity.
        if last is None or self._was_on_course or was_on_course:
            return False
        dx, dy = view.ball_x - last.ball_x, view.ball_y - last.ball_y
        vx = dx / _HURRIED_STEPS if abs(dx) < SLOW * STEPS_A_STATE else dx / STEPS_A_STATE
        self._path, self._path_start = [], view.tick + 1
        ball = Arrival(view.tick, view.ball_x, view.ball_y, vx, dy / STEPS_A_STATE)
        self.arrival = fly(view.level, ball, self._path)
        return True

    def _on_course(self, view: View) -> bool:
        step = view.tick - self._path_start
        if step >= len(self._path):
            return False
        x, y = self._path[step]
        return abs(x - view.ball_x) + abs(y - view.ball_y) < ON_COURSE
