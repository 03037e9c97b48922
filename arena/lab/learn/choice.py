"""The space of a game's numbered actions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete

_BATCH = 256


class Choice(Discrete[np.int64]):
    """Draws random actions in batches: one at a time, a draw costs a third as much as a step of Lander."""

    _drawn: Iterator[np.int64] = iter(())

    def seed(self, seed: int | None = None) -> Any:
        self._drawn = iter(())
        return super().seed(seed)

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        action = next(self._drawn, None)
        if action is None:
            self._drawn = iter(list(self.np_random.integers(self.n, size=_BATCH)))
            return next(self._drawn)
        return action
