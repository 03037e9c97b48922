"""The house bots. Read `field` and `forecast` for the tools, `pilot` for the legs, then any skill."""

from collections.abc import Callable
from random import Random

from arena.engine.guide import Skill
from arena.games.bomber.bots.easy import Easy
from arena.games.bomber.bots.hard import Hard
from arena.games.bomber.bots.medium import Medium
from arena.games.bomber.bots.pilot import Pilot

HOUSE_BOTS: dict[Skill, Callable[[Random], Pilot]] = {"easy": Easy, "medium": Medium, "hard": Hard}
