"""The registry: a game is a folder here whose package has a `GAME`, and a name in this list."""

from functools import cache
from importlib import import_module

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame

NAMES = ("pong", "bomber", "orbit", "boids", "lander")


@cache
def find_game(name: str) -> AnyGame:
    if name.lower() not in NAMES:
        raise Refusal(f"there is no game called {name!r}; choose from {', '.join(NAMES)}")
    game: AnyGame = import_module(f"{__name__}.{name.lower()}").GAME
    return game
