"""What a player is told of a level."""

from collections.abc import Iterator

from arena.engine.guide import Briefing
from arena.engine.pad import Button
from arena.engine.text import minutes_and_seconds
from arena.games.bomber.level import FUSE_SECONDS, BomberLevel, BomberSettings

BUTTONS: dict[Button, str] = {"up": "Up", "down": "Down", "left": "Left", "right": "Right", "a": "Drop bomb"}


def briefing(level: BomberLevel, settings: BomberSettings) -> Briefing:
    return Briefing(goal=_goal(level), tips=tuple(_tips(level))[:3], buttons=BUTTONS)


def _goal(level: BomberLevel) -> str:
    lives = f"{level.start.lives} {'life' if level.start.lives == 1 else 'lives'}"
    aim = "Break as many crates as you can" if level.seats[-1] == 1 else "Be the last one standing"
    return f"{aim}. You have {lives}."


def _tips(level: BomberLevel) -> Iterator[str]:
    """The most needed first."""
    yield f"Drop a bomb, then get off the red floor. It goes off in {FUSE_SECONDS} seconds."
    yield f"Walls close in after {minutes_and_seconds(level.walls_close_after)}. Dig your way to the middle."
    if level.start.kick:
        yield "Walk into a bomb to kick it at someone."
    if level.has_barrels:
        yield "A blast throws barrels, which break crates and hurt players."
    if level.power_ups and level.power_ups.chance:
        yield "Crates hide power-ups. Walk over one to take it."
    yield "Fire sets off other bombs, and your own fire hurts you too."
