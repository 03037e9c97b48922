"""An environment's options, checked, and the spaces that follow from them."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any

import numpy as np
from gymnasium import spaces

from arena.engine.errors import Refusal
from arena.engine.setup import Level, Settings, Setup
from arena.games import find_game
from arena.store.fields import read_fields
from arena.store.levels import find_level, read_level
from arena.store.paths import default_data_dir

LevelName = str | PathLike[str]

DUEL = 2
_SEEDS = 2**63


class Task:
    def __init__(
        self,
        game: str,
        level: LevelName,
        seats: int | None,
        settings: Mapping[str, Any] | None,
        *,
        wants_rivals: bool,
    ) -> None:
        self.game = find_game(game)
        if self.game.learning is None:
            raise Refusal(f"{self.game.name} has no learning environment")
        self.learning = self.game.learning
        self.features = tuple(self.learning.codec.scales)
        self.settings: Settings = read_fields(dict(settings or {}), self.game.settings_type, strict=False)
        path = find_level(self.game, fspath(level) or self.settings.level, default_data_dir())
        self.level = read_level(self.game, path)
        if self.level.endless:
            raise Refusal(f"the level {path.stem} has no score to learn from; choose one that ends")
        fewest, most = self.level.seats[0], self.level.seats[-1]
        usual = DUEL if wants_rivals or self.learning.needs_rivals(self.level) else 1
        self.seats = min(max(usual, fewest), most) if seats is None else seats
        if self.seats not in self.level.seats:
            takes = f"{fewest} to {most}" if fewest < most else most
            raise Refusal(f"seats={seats!r}: the level {path.stem} takes {takes}")

    def setup(self, seed: int | None, random: np.random.Generator) -> Setup[Level, Settings]:
        """A given seed is the match's own, as with `--seed`."""
        chosen = random.integers(_SEEDS) if seed is None else seed
        return Setup(self.level, self.settings, str(chosen), self.seats)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (len(self.features),), np.float32)

    def action_space(self) -> spaces.Space[Any]:
        count = len(self.learning.actions)
        if self.learning.continuous:
            return spaces.Box(-1, 1, (count,), np.float32)
        return spaces.Discrete(count)
