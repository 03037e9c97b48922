"""What goes on behind a champion: turning rays, a golden light and confetti without end."""

from math import cos, sin, tau

import pygame

from arena.engine.palette import GOLD, NIGHT
from arena.window.pages.podium import SHOWER_SECONDS, Confetti
from arena.window.paint.colours import mixed
from arena.window.ui import Ui
from arena.window.ui.focus import Point

RAYS = 14
RAY_COLOUR = "#1d1a4a"
RAY_TURNS_A_SECOND = 0.012
SHOWERS = 3  # of confetti at once


class Celebration:
    def __init__(self) -> None:
        self._showers = [Confetti(n) for n in range(SHOWERS)]

    def draw(self, ui: Ui, centre: Point, age: float, *, calm: bool) -> None:
        _draw_rays(ui, centre, age)
        ui.halo(centre, 300, mixed(GOLD, NIGHT, 0.35))
        for n, shower in enumerate(() if calm else self._showers):
            since = age - n * SHOWER_SECONDS / SHOWERS
            shower.draw(ui, since % SHOWER_SECONDS if since > 0 else since)


def _draw_rays(ui: Ui, centre: Point, age: float) -> None:
    x, y = centre
    reach = ui.window.width + ui.window.height
    for ray in range(RAYS):
        edges = (tau * ((ray + side) / RAYS + age * RAY_TURNS_A_SECOND) for side in (0, 0.42))
        ends = [ui.to_pixel((x + reach * cos(angle), y + reach * sin(angle))) for angle in edges]
        pygame.draw.polygon(ui.surface, RAY_COLOUR, [ui.to_pixel(centre), *ends])
