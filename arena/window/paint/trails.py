"""The paths that linger behind moving things: ribbons of light that narrow and fade."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from arena.engine.scene import Box, Disc, Placed, Sprite
from arena.window.paint.camera import View
from arena.window.paint.colours import Seats, as_light
from arena.window.paint.glide import Pose
from arena.window.paint.light import scatter

MAX_PIECES = 20_000
DENSE_DOTS = 1_000  # past this, dots are spread out
MAX_DOTS = 4_000  # past this, all trails are shortened alike
MAX_SPREAD = 2
MIN_SECONDS = 0.001
MIN_RADIUS = 1.6  # in pixels
TAIL_WIDTH = 0.35  # of the head's
SPACING = 0.42  # of dots, in radii
MIN_SPACING = 1.5  # in pixels
BRIGHTNESS = 0.8
FALL_OFF = 1.15
SHADES = 32

_COLUMNS = ("x", "y", "dx", "dy", "began", "seconds", "life", "radius", "light")
_BEGAN, _SECONDS, _LIFE = (_COLUMNS.index(name) for name in ("began", "seconds", "life"))


class Trails:
    def __init__(self, seats: Seats, sky: str) -> None:
        self._sky = as_light(sky)
        self._colour = seats.colour
        self._pieces = np.empty((len(_COLUMNS), 0))  # one for each shape's glide, oldest first

    def extend(self, gliding: list[tuple[Placed, Pose]], now: float, seconds: float) -> None:
        fresh = [
            (
                *(x, y, shape.x - x, shape.y - y),
                *(now, seconds, shape.trail, _radius(shape), as_light(self._colour(shape.paint))),
            )
            for shape, (x, y, _) in gliding
            if shape.trail > MIN_SECONDS
        ]
        old = self._pieces
        if fresh or old.size:
            lingering = old[:, old[_BEGAN] + old[_SECONDS] + old[_LIFE] > now]
            self._pieces = np.hstack([lingering, np.reshape(fresh, (-1, len(_COLUMNS))).T])[:, -MAX_PIECES:]

    def draw(self, surface: Surface, view: View, now: float) -> None:
        if not self._pieces.size:
            return
        x, y, dx, dy, began, seconds, life, radius, light = self._pieces
        x, y, dx, dy = x * view.scale + view.x, y * view.scale + view.y, dx * view.scale, dy * view.scale
        length, radius = np.hypot(dx, dy), radius * view.scale
        faded = (now - began) / life
        spacing = np.maximum(radius * SPACING * (1 - (1 - TAIL_WIDTH) * faded.clip(0, 1)), MIN_SPACING)
        clip = surface.get_clip()
        near = length + radius
        seen = (abs(x - clip.centerx) < clip.width / 2 + near) & (
            abs(y - clip.centery) < clip.height / 2 + near
        )
        wanted = length / spacing * seen
        spread = min(MAX_SPREAD, max(1.0, wanted.sum() / DENSE_DOTS))
        counts = np.ceil(wanted / spread).astype(np.int64)
        lasting = min(1.0, MAX_DOTS / max(1, int(counts.sum())))
        counts *= faded - seconds / life < lasting

        piece = np.repeat(np.arange(len(counts)), counts)
        along = (np.arange(len(piece)) - (counts.cumsum() - counts)[piece] + 1) / counts[piece]
        age = (faded[piece] - along * (seconds / life)[piece]) / lasting
        showing = (age >= 0) & (age < 1)
        piece, along, age = piece[showing], along[showing], age[showing]
        if not len(piece):
            return
        x, y = x[piece] + dx[piece] * along, y[piece] + dy[piece] * along
        radius = np.maximum(radius[piece] * (1 - (1 - TAIL_WIDTH) * age), MIN_RADIUS)
        shade = np.rint(BRIGHTNESS * (1 - age) ** FALL_OFF * SHADES).astype(np.int64)
        # Dots would add up unevenly, so the brightest wins. Dimmed towards black, they would change hue.
        shaded = _towards(self._sky, light.astype(np.int64)[piece], shade)
        scatter(surface, x, y, radius, shaded, np.ones(1), blend=pygame.BLEND_RGB_MAX)


def _towards(sky: int, light: NDArray[np.int64], shade: NDArray[np.int64]) -> NDArray[np.int64]:
    """0xrrggbb, from the sky's at shade 0 to the light's. Red and blue are mixed in one sum."""
    red_blue, green = (
        ((light & mask) * shade + (sky & mask) * (SHADES - shade)) // SHADES & mask
        for mask in (0xFF00FF, 0x00FF00)
    )
    return red_blue | green


def _radius(shape: Placed) -> float:
    if isinstance(shape, Disc):
        return shape.radius
    if isinstance(shape, Box):
        return min(shape.width, shape.height) / 2
    return shape.size / 8 if isinstance(shape, Sprite) else 0.0
