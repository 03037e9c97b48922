"""The paths that linger behind moving things: ribbons of light that narrow and fade."""

import numpy as np
import pygame
from pygame import Surface

from arena.engine.scene import Box, Disc, Placed, Sprite
from arena.window.paint.camera import View
from arena.window.paint.colours import Seats, as_light
from arena.window.paint.glide import Pose
from arena.window.paint.light import scatter
from arena.window.paint.vector import scratch

MAX_PIECES = 20_000
MAX_DOTS = 5_000  # past this, dots are spread out, and then all trails are shortened alike
MAX_SPREAD = 2
MIN_SECONDS = 0.001
MIN_RADIUS = 1.6  # in pixels
TAIL_WIDTH = 0.35  # of the head's
SPACING = 0.42  # of dots, in radii
MIN_SPACING = 1.5  # in pixels
BRIGHTNESS = 0.7
FALL_OFF = 1.3

_COLUMNS = ("x", "y", "dx", "dy", "began", "seconds", "life", "radius", "light")
_BEGAN, _SECONDS, _LIFE = (_COLUMNS.index(name) for name in ("began", "seconds", "life"))


class Trails:
    def __init__(self, seats: Seats) -> None:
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
        spread = min(MAX_SPREAD, max(1.0, wanted.sum() / MAX_DOTS))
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
        # Dots would add up unevenly, so the ribbons are made apart and then added whole.
        area = pygame.Rect(x.min(), y.min(), np.ptp(x), np.ptp(y))
        area = area.inflate((3 * radius.max() + 4,) * 2).clip(clip)
        ribbons = scratch(surface, area)
        ribbons.fill(0)
        brightness = BRIGHTNESS * (1 - age) ** FALL_OFF
        scatter(
            ribbons, x - area.left, y - area.top, radius, light[piece], brightness, blend=pygame.BLEND_RGB_MAX
        )
        surface.blit(ribbons, area, special_flags=pygame.BLEND_RGB_ADD)


def _radius(shape: Placed) -> float:
    if isinstance(shape, Disc):
        return shape.radius
    if isinstance(shape, Box):
        return min(shape.width, shape.height) / 2
    return shape.size / 8 if isinstance(shape, Sprite) else 0.0
