"""The buttons that a person has in every game, whether on keys, a gamepad or a touch screen."""

from dataclasses import dataclass
from typing import Literal

Button = Literal["up", "down", "left", "right", "a", "b", "c"]


@dataclass(frozen=True)
class Pad:
    held: frozenset[Button] = frozenset()  # includes a tap that came and went within the tick
    pressed: frozenset[Button] = frozenset()  # went down since the last tick

    @property
    def x(self) -> int:
        return ("right" in self.held) - ("left" in self.held)

    @property
    def y(self) -> int:
        """1 is down the screen."""
        return ("down" in self.held) - ("up" in self.held)
