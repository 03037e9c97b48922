"""Keeping out of the way of missiles, and still match the ball."""

from math import ceil
from typing import NamedTuple

from arena.games.pong.bots.forecast import Arrival
from arena.games.pong.protocol import STEPS_A_STATE, View

MARGIN = 0.7  # by which to clear a missile, or to have the ball on the paddle
DANGER = 1000  # a pixel too few to be safe weighs as much as this many from the wanted place


class Duty(NamedTuple):
    """In so many steps, the paddle's middle must be within one of these spans."""

    steps: int
    spans: list[tuple[float, float]]


def safest(view: View, wanted: float, ball: Arrival | None = None) -> float:
    """The height for the paddle's middle that is nearest to the wanted one without losing the game."""
    if not view.incoming:
        return wanted
    duties = sorted(_duties(view, ball))
    speed, middle = view.level.paddles.speed, view.y + view.level.paddles.height / 2
    first = duties[0].steps

    def cost(target: float) -> float:
        reached = max(middle - speed * first, min(middle + speed * first, target))
        shortfall = 0.0
        for steps, spans in duties:
            distance = min((max(low - reached, reached - high) for low, high in spans), default=0.0)
            shortfall += max(0.0, distance - speed * max(0, steps - first - STEPS_A_STATE))
        return DANGER * shortfall + abs(target - wanted)

    if cost(wanted) == 0:
        return wanted
    return min([wanted, *(end for duty in duties for span in duty.spans for end in span)], key=cost)


def _duties(view: View, ball: Arrival | None) -> list[Duty]:
    level = view.level
    half = level.paddles.height / 2
    highest, lowest = half + MARGIN, level.court.height - half - MARGIN
    duties = []
    for x, y in view.incoming:
        spans = [(highest, y - half - MARGIN), (y + half + MARGIN, lowest)]
        spans = [(low, high) for low, high in spans if low <= high]
        # It is deadly from the paddle's face until it has left the court.
        for distance in (x - level.paddles.width, x + 1):
            duties.append(Duty(max(1, ceil(distance / level.missiles.speed)), spans))
    if ball is not None and ball.vx < 0 and ball.tick > view.tick:
        y = ball.y + ball.vy
        duties.append(Duty(ball.tick - view.tick, [(y - half + MARGIN, y + half - MARGIN)]))
    return duties
