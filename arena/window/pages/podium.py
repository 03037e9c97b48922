"""Medals and confetti, for a match's results and a tournament's champion."""

from math import sin
from random import Random

from arena.engine.palette import GOLD, NIGHT, SEATS
from arena.window.paint.colours import mixed
from arena.window.ui import Box, Ui

MEDALS = (GOLD, "#c9d3f0", "#e09a62")
RISE_SECONDS = 0.6
FLAKES = 70
SHOWER_SECONDS = 9


def risen(age: float) -> float:
    """From 0 to 1, quickly at first."""
    return 1 - (1 - max(0, min(1, age / RISE_SECONDS))) ** 3


class Confetti:
    def __init__(self, seed: int) -> None:
        random = Random(seed)
        self._flakes = [(random.random(), random.random(), random.choice(SEATS)) for _ in range(FLAKES)]

    def draw(self, ui: Ui, age: float) -> None:
        window = ui.window
        for across, lag, colour in self._flakes if 0 <= age < SHOWER_SECONDS else ():
            phase = age * (3 + 3 * lag) + 40 * across
            x = window.left + window.width * across + 18 * sin(phase / 2)
            y = window.top + window.height * (age * (0.42 - 0.16 * lag) - lag)
            flake = ui.area(Box(x, y, 9, 2 + 8 * abs(sin(phase))))
            ui.surface.fill(mixed(colour, NIGHT, 0.25), flake.clip(ui.surface.get_rect()))
