"""What a first-time player means to do."""

from collections.abc import Callable
from random import Random

from arena.engine.pad import Button
from arena.engine.setup import Setup
from arena.games.bomber.level import BomberLevel, BomberSettings
from arena.games.bomber.state import Snapshot


def newcomer(
    setup: Setup[BomberLevel, BomberSettings], seat: int, dice: Random
) -> Callable[[Snapshot], frozenset[Button]]:
    return lambda seen: frozenset()
