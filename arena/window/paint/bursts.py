"""Explosions and their smaller kin. A particle's place is a function of its age, so nothing is stepped."""

import math
from collections import deque
from functools import cache
from itertools import cycle

import numpy as np
from pygame import Surface

from arena.engine.bursts import (
    FLASH_SECONDS,
    REACH_SPREAD,
    RECIPES,
    RING_SECONDS,
    SPREAD,
    Look,
    Recipe,
    Spray,
)
from arena.engine.scene import Cue
from arena.window.paint import vector
from arena.window.paint.camera import View
from arena.window.paint.colours import as_light, faded
from arena.window.paint.light import Floats, Speck, flash, scatter

MAX_PARTICLES = 1500
MAX_WAVES = 6
MAX_BURSTS_A_FRAME = 12
FADE_STEPS = 8  # few, so that the images can be used again
VARIANTS = 4  # of each kind of burst
STREAK_DOTS = 5
STREAK_LAG = 0.007  # seconds between them

_SPECKS: dict[Look, Speck] = {
    "streak": Speck.DOT,
    "puff": Speck.PUFF,
    "star": Speck.STAR,
    "shard": Speck.SHARD,
}
_COLUMNS = ("born", "life", "x", "y", "dx", "dy", "fall", "radius", "growth", "light", "kind", "spin")
_BORN, _X, _Y, _LIGHT = (_COLUMNS.index(name) for name in ("born", "x", "y", "light"))
_LENGTHS = slice(_COLUMNS.index("dx"), _COLUMNS.index("growth"))


class Bursts:
    def __init__(self, calm: bool) -> None:
        self._calm = calm
        self._variants = cycle(range(VARIANTS))
        self._particles = np.empty((len(_COLUMNS), 0))
        self._waves: deque[tuple[float, Cue, Recipe, str]] = deque(maxlen=MAX_WAVES)

    def add(self, cues: list[tuple[Cue, str]], now: float) -> None:
        """Cues, each with its colour."""
        born, life = self._particles[:2]
        parts = [self._particles[:, born + life > now]]
        for cue, colour in cues[:MAX_BURSTS_A_FRAME]:
            assert cue.burst
            recipe = RECIPES[cue.burst]
            variant = next(self._variants)
            parts += [
                _placed(_pattern(spray, self._calm, variant), cue, spray.colour or colour, now)
                for spray in recipe.sprays
            ]
            if recipe.flash or recipe.ring:
                self._waves.append((now, cue, recipe, colour))
        self._particles = np.hstack(parts)[:, -MAX_PARTICLES:]

    def draw(self, surface: Surface, view: View, now: float) -> None:
        for born, cue, recipe, colour in self._waves:
            x, y, size = cue.x * view.scale + view.x, cue.y * view.scale + view.y, cue.size * view.scale
            if recipe.flash and not self._calm and 0 <= (age := (now - born) / FLASH_SECONDS) < 1:
                flash(surface, x, y, size * recipe.flash, faded(colour, 1 - age))
            if recipe.ring and 0 <= (age := (now - born) / RING_SECONDS) < 1:
                radius, width = size * recipe.ring * (1 - (1 - age) ** 3), 1 + size * (1 - age) / 16
                vector.circle(surface, x, y, round(radius), _fading(colour, age), round(width))
        ages = (now - self._particles[0]) / self._particles[1]
        alive = (ages >= 0) & (ages < 1)
        if alive.any():
            x, y, dx, dy, fall, radius, growth, light, kind, spin = self._particles[2:, alive]
            ages = ages[alive]
            travel = 1 - (1 - ages) ** 3
            brightness = np.where(kind == Speck.PUFF, (1 - ages) ** 1.5, 1 - ages**2)
            scatter(
                surface,
                np.rint((x + dx * travel) * view.scale + view.x),
                np.rint((y + dy * travel + fall * ages**2) * view.scale + view.y),
                radius * (1 + growth * ages) * view.scale,
                light,
                np.rint(brightness * FADE_STEPS) / FADE_STEPS,
                kind=kind,
                spin=spin * (1 + travel),
            )


@cache
def _pattern(spray: Spray, calm: bool, variant: int) -> Floats:
    """A burst of radius 1, at the origin and at time 0."""
    number = spray.number // 3 + 1 if calm else spray.number
    dots = STREAK_DOTS if spray.look == "streak" else 1
    chances = np.random.default_rng((variant, spray.number)).random((5, number))
    turn, speed, life, bulk, spin = np.repeat(chances, dots, axis=1)
    turn = (turn + np.repeat(np.arange(number), dots)) / number  # all round, without gaps
    lag = np.tile(np.arange(dots), number)
    reach = spray.reach * (1 - REACH_SPREAD * (1 - speed))
    columns = {
        "born": lag * STREAK_LAG,
        "life": spray.seconds * (1 - SPREAD * (1 - life)),
        "dx": reach * np.cos(turn * math.tau),
        "dy": reach * np.sin(turn * math.tau),
        "fall": spray.fall,
        "radius": spray.radius * (1 - SPREAD * (1 - bulk)) * (1 - lag / dots / 2),
        "growth": spray.growth,
        "kind": _SPECKS[spray.look],
        "spin": spin * 3,
    }
    pattern = np.zeros((len(_COLUMNS), len(lag)))
    for name, column in columns.items():
        pattern[_COLUMNS.index(name)] = column
    return pattern


def _placed(pattern: Floats, cue: Cue, colour: str, now: float) -> Floats:
    particles = pattern.copy()
    particles[_BORN] += now
    particles[_LENGTHS] *= cue.size
    particles[_X], particles[_Y], particles[_LIGHT] = cue.x, cue.y, as_light(colour)
    return particles


def _fading(colour: str, age: float) -> str:
    return faded(colour, round((1 - age) * FADE_STEPS) / FADE_STEPS)
