"""Each game as a PettingZoo and a Gymnasium environment. Importing this registers the ids."""

try:
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'the learning environments need {error.name}; in Arena\'s folder, run: pip install ".[learn]"',
        name=error.name,
    ) from None

from arena.games import NAMES
from arena.lab.learn.parallel import ParallelArenaEnv
from arena.lab.learn.single import ArenaEnv

__all__ = ["ENV_IDS", "ArenaEnv", "ParallelArenaEnv"]

ENV_IDS = {game: f"Arena/{game.title()}-v0" for game in NAMES}

for _game, _id in ENV_IDS.items():
    gymnasium.register(_id, f"{__name__}:ArenaEnv", kwargs={"game": _game})
    pettingzoo.register("parallel", _id, f"{__name__}:ParallelArenaEnv", kwargs={"game": _game})
