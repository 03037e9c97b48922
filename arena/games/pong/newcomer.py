"""What a first-time player means to do."""

from collections.abc import Callable
from random import Random

from arena.engine.pad import Button
from arena.engine.setup import Setup
from arena.games.pong.level import Level, Settings
from arena.games.pong.state import Snapshot


def newcomer(
    setup: Setup[Level, Settings], seat: int, dice: Random
) -> Callable[[Snapshot], frozenset[Button]]:
    return lambda seen: frozenset()
