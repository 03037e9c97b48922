"""What a first-time player means to do."""

from collections.abc import Callable
from random import Random

from arena.engine.pad import Button
from arena.engine.setup import Setup
from arena.games.orbit.level import OrbitLevel, OrbitSettings
from arena.games.orbit.state import Snapshot


def newcomer(
    setup: Setup[OrbitLevel, OrbitSettings], seat: int, dice: Random
) -> Callable[[Snapshot], frozenset[Button]]:
    return lambda seen: frozenset()
