"""Draws one shape at a time."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from arena.engine.scene import Box, Disc, Path, Placed, Shape, Sprite, Swarm, Tag, Text, Tiles
from arena.window.paint import vector
from arena.window.paint.camera import View
from arena.window.paint.colours import OPAQUE, Seats, alpha, faded, solid
from arena.window.paint.glide import Glide
from arena.window.paint.light import glow
from arena.window.paint.outlines import Outline, outline_of
from arena.window.paint.panels import rounded
from arena.window.paint.sprites import sprite, translucent
from arena.window.paint.swarms import draw_swarm
from arena.window.text import render_text

MAX_TEXT_SIZE = 512


class Brush:
    def __init__(self, surface: Surface, view: View, seats: Seats, glide: Glide) -> None:
        self._surface = surface
        self._view = view
        self._colour = seats.colour
        self._glide = glide
        self._clip = surface.get_clip()

    def draw(self, shape: Shape) -> None:
        """Anything but a tag, which is not part of the world."""
        if isinstance(shape, Path):
            self.path(shape, outline_of(shape.points))
        elif isinstance(shape, Tiles):
            rows, art = tuple(shape.rows), tuple(shape.art.items())
            self._surface.fblits(_laid(rows, art, self._view, tuple(self._clip)), pygame.BLEND_PREMULTIPLIED)
        elif isinstance(shape, Swarm):
            darts, colour = self._glide.darts(shape), self._colour(shape.paint)
            draw_swarm(self._surface, self._view, darts, shape.size, colour)
        elif not isinstance(shape, Tag):
            self._placed(shape)

    def path(self, path: Path, outline: Outline) -> None:
        scale, x, y, _ = self._view
        fill = None if path.fill is None else self._colour(path.fill)
        stroke = self._colour(path.paint)
        vector.figure(self._surface, outline * scale + complex(x, y), fill, stroke, path.width * scale)

    def _placed(self, shape: Sprite | Disc | Box | Text) -> None:
        scale, left, top, zooming = self._view
        x, y, angle = self._glide.pose(shape)
        x, y, surface, clip = x * scale + left, y * scale + top, self._surface, self._clip
        reach = reach_of(shape) * scale + 1
        if not (clip.left - reach < x < clip.right + reach and clip.top - reach < y < clip.bottom + reach):
            return
        colour = self._colour(shape.paint)
        if isinstance(shape, Sprite) and shape.opacity < 1:
            if shape.opacity <= 0:
                return
            colour = faded(colour, shape.opacity)
        if shape.glow:
            # Light spills over the edge of the stage, where a cut would show.
            surface.set_clip(None)
            glow(surface, x, y, shape.glow * scale, colour)
            surface.set_clip(clip)
        if isinstance(shape, Sprite):
            image = sprite(shape.art, shape.size * scale, solid(colour), angle, zooming=zooming)
            vector.centred(surface, translucent(image, alpha(colour)), x, y, pygame.BLEND_PREMULTIPLIED)
        elif isinstance(shape, Box):
            self._box(shape, x, y, angle, colour)
        elif isinstance(shape, Text):
            size = min(round(shape.size * scale), MAX_TEXT_SIZE)
            vector.centred(surface, render_text(shape.text, size, colour, bold=True), x, y)
        elif shape.radius > 0:
            vector.circle(surface, x, y, shape.radius * scale, colour, shape.outline * scale)

    def _box(self, box: Box, x: float, y: float, angle: float, colour: str) -> None:
        scale = self._view.scale
        width, height = box.width * scale, box.height * scale
        corner = min(box.corner * scale, width / 2, height / 2)
        if angle:
            vector.turned_box(self._surface, x, y, (width, height), corner, angle, colour)
            return
        if min(width, height) < 1:
            colour = faded(colour, min(width, height))
        left, top = round(x - width / 2), round(y - height / 2)
        if box.key is None:  # Neighbours must meet; a box that moves must keep its size.
            width, height = round(x + width / 2) - left, round(y + height / 2) - top
        margin = 2 * math.ceil(corner) + 2
        whole = pygame.Rect(left, top, max(1, round(width)), max(1, round(height)))
        seen = whole.clip(self._clip.inflate(2 * margin, 2 * margin))
        if corner < 1 and alpha(colour) == OPAQUE:
            self._surface.fill(colour, seen.clip(self._clip))
        elif seen:
            self._surface.blit(rounded(seen.size, round(corner), colour), seen)


def reach_of(shape: Placed) -> float:
    """How far from its centre a shape may show."""
    if isinstance(shape, Sprite):
        reach = 2 * shape.size  # its height is not known, and may be the greater
    elif isinstance(shape, Disc):
        reach = shape.radius + shape.outline
    elif isinstance(shape, Box):
        reach = (shape.width + shape.height) / 2
    else:
        reach = shape.size * len(shape.text) if isinstance(shape, Text) else 0.0
    return max(reach, shape.glow)


@lru_cache(maxsize=8)
def _laid(
    rows: tuple[str, ...], art: tuple[tuple[str, str], ...], view: View, clip: tuple[int, ...]
) -> list[tuple[Surface, tuple[int, int]]]:
    """The tiles that are in sight, with their places."""
    scale, x, y, zooming = view
    images = {symbol: sprite(name, math.ceil(scale), "#ffffff", zooming=zooming) for symbol, name in art}

    def span(origin: float, start: int, length: int) -> slice:
        return slice(
            max(0, int((start - origin) / scale)), max(0, int((start + length - origin) / scale) + 1)
        )

    across, down = span(x, clip[0], clip[2]), span(y, clip[1], clip[3])
    return [
        (images[symbol], (math.floor(x + column * scale), math.floor(y + row * scale)))
        for row, symbols in enumerate(rows[down], down.start)
        for column, symbol in enumerate(symbols[across], across.start)
        if symbol in images
    ]
