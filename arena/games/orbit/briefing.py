"""What a player is told of a level."""

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.games.orbit.level import OrbitLevel, OrbitSettings

BUTTONS: dict[Button, str] = {
    "left": "Turn left",
    "right": "Turn right",
    "up": "Thrust",
    "a": "Missile",
    "b": "Mine",
    "c": "Seeker",
}


def briefing(level: OrbitLevel, settings: OrbitSettings) -> Briefing:
    goal, *tips = (
        "Be the last ship flying. Keep out of the sun.",
        "Energy is life: it drains, and every move and shot costs some.",
        "A hit steals 50 energy. Aim ahead of your target.",
        "Seekers chase the nearest rival; mines lie in wait.",
    )
    return Briefing(goal=goal, tips=tuple(tips), buttons=BUTTONS)
