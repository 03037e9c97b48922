"""The house bots. Each gets a `stateupdate`'s contents, and answers with at most one move."""

from collections.abc import Callable, Sequence
from random import Random

from arena.engine.guide import Skill
from arena.games.orbit.bots.easy import Easy
from arena.games.orbit.bots.hard import Hard
from arena.games.orbit.bots.medium import Medium
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Command

HOUSE_BOTS: dict[Skill, Callable[[Random], Callable[[View], Sequence[Command]]]] = {
    "easy": Easy,
    "medium": Medium,
    "hard": Hard,
}
