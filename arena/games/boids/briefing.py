"""What a player is told of a level."""

from collections.abc import Iterator
from math import ceil

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.engine.text import minutes_and_seconds
from arena.games.boids.level import Level, Settings

BUTTONS: dict[Button, str] = {
    "up": "Lure up",
    "down": "Lure down",
    "left": "Lure left",
    "right": "Lure right",
    "a": "Scatter",
    "b": "Split/join",
}


def briefing(level: Level, settings: Settings) -> Briefing:
    return Briefing(goal=_goal(level), tips=tuple(_tips(level))[:3], buttons=BUTTONS)


def _goal(level: Level) -> str:
    if level.ball:
        return f"Push the ball into your own nest. First to {level.ball.goals_to_win} wins."
    if level.food:
        return f"Eat the white seeds. The most food in {minutes_and_seconds(ceil(level.seconds))} wins."
    return "Fly as you please. There is no clock and no winner."


def _tips(level: Level) -> Iterator[str]:
    """The most needed first."""
    yield "Steer your lure, and your flock follows. The edges wrap round."
    if level.hawks:
        yield "Hawks take boids that stray. Keep your flock together."
    if level.rocks:
        yield "Boids bounce off rocks, so lead them round."
    if level.ball:
        yield "Get behind the ball, then sweep your flock through it."
        yield f"After {minutes_and_seconds(ceil(level.seconds))}, the most goals wins."
    if level.food:
        yield "Rest on a patch until it is bare, then hurry to the next."
        if level.food.mouths < level.flock:
            yield "A patch feeds only so many. Split leaves half of your flock there."
    yield "Hold Scatter to burst away from the lure."
