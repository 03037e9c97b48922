"""What a player is told of a level."""

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.games.lander.level import Level, Settings

BUTTONS: dict[Button, str] = {
    "left": "Lean left",
    "right": "Lean right",
    "up": "Full thrust",
    "down": "Level out",
    "a": "Full thrust",
    "b": "Half thrust",
}


def briefing(level: Level, settings: Settings) -> Briefing:
    goal, *tips = (
        "Lean towards the gold flag and fire the engine. Lean back to brake.",
        "Come down slowly and upright: a red Descent gauge means a crash.",
        "Let go of every button as you touch the ground, and you have landed.",
        "Nearness and spare fuel score. A quick bullseye nearly doubles it.",
    )
    return Briefing(goal=goal, tips=tuple(tips), buttons=BUTTONS)
