"""What a player is told of a level."""

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.games.pong.level import Level, Settings

BUTTONS: dict[Button, str] = {"up": "Move up", "down": "Move down", "a": "Missile"}


def briefing(level: Level, settings: Settings) -> Briefing:
    goal, *tips = (
        "Get the ball past the other paddle. Each return makes it faster.",
        "Move early: go to where the ball will be, not where it is.",
        "Hit with the paddle's edge to turn the ball that way.",
        "Missiles fly straight. Hit the other paddle to score; dodge theirs.",
    )
    return Briefing(goal=goal, tips=tuple(tips), buttons=BUTTONS)
