"""What a player is told of a level."""

from collections.abc import Iterator

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.engine.text import minutes_and_seconds
from arena.games.pong.level import Level, Settings

BUTTONS: dict[Button, str] = {"up": "Move up", "down": "Move down", "a": "Missile"}


def briefing(level: Level, settings: Settings) -> Briefing:
    buttons = {button: use for button, use in BUTTONS.items() if button != "a" or level.missiles.stock}
    return Briefing(goal=_goal(level), tips=tuple(_tips(level))[:3], buttons=buttons)


def _goal(level: Level) -> str:
    if level.points == 1:
        return "Get the ball past the other paddle. One point wins."
    return f"Get the ball past the other paddle. First to {level.points} wins."


def _tips(level: Level) -> Iterator[str]:
    """The most needed first."""
    if level.missiles.stock:
        yield "A missile that hits the other paddle scores too. Dodge theirs."
        if any(stack.prize for stack in level.stacks):
            yield "Break a gold brick to get a missile."
    if level.bumpers:
        yield "Bumpers send the ball anywhere, so wait near the middle."
    if level.spinners:
        yield "The spinning bars can bat your own shot back at you."
    if level.pucks:
        yield "The loose pucks turn the ball, and slide when it hits them."
    yield "Move early: go to where the ball will be, not where it is."
    if level.points > 1:
        yield f"After {minutes_and_seconds(level.seconds)}, whoever is ahead wins."
    yield "Hit with the paddle's edge to turn the ball that way."
