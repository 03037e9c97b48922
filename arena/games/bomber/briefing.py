"""What a player is told of a level."""

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.games.bomber.level import BomberLevel, BomberSettings

BUTTONS: dict[Button, str] = {"up": "Up", "down": "Down", "left": "Left", "right": "Right", "a": "Drop bomb"}


def briefing(level: BomberLevel, settings: BomberSettings) -> Briefing:
    goal, *tips = (
        "Drop a bomb and get round a corner: it goes off in three seconds.",
        "Blasts break crates, cost a life, and set off other bombs at once.",
        "Keep off the red floor: that is where the fire will be.",
        "The last one standing wins. Take too long and the walls close in.",
    )
    return Briefing(goal=goal, tips=tuple(tips), buttons=BUTTONS)
