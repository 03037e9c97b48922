"""The registry: a game is a name in this list, and a package with a `GAME` and a `reception.RECEPTION`."""

from functools import cache
from importlib import import_module
from typing import Any

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.reception import Reception

NAMES = ("pong", "bomber", "orbit", "boids", "lander")


@cache
def find_game(name: str) -> AnyGame:
    if name.lower() not in NAMES:
        raise Refusal(f"there is no game called {name!r}; choose from {', '.join(NAMES)}")
    game: AnyGame = import_module(f"{__name__}.{name.lower()}").GAME
    return game


def find_reception(game: AnyGame) -> type[Reception[Any]]:
    reception: type[Reception[Any]] = import_module(f"{__name__}.{game.name}.reception").RECEPTION
    return reception
