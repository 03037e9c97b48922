"""What a player is told of a level."""

from arena.engine.guide import Briefing
from arena.engine.pad import Button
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
    goal, *tips = (
        "Steer your lure, and your flock follows. The edges wrap round.",
        "Hover over golden patches to eat. The most food wins.",
        "A patch feeds only so many: leave half the flock, and lead the rest.",
        "Hold Scatter to burst away from the lure.",
    )
    return Briefing(goal=goal, tips=tuple(tips), buttons=BUTTONS)
