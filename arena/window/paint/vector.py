"""Anti-aliased lines, polygons and circles, in pixels and in any colour, translucent or not."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from arena.window.paint.colours import OPAQUE, alpha, faded, solid
from arena.window.paint.light import Floats
from arena.window.paint.panels import disc

SMALL_RADIUS = 40  # up to here, circles are kept as images, to a quarter of a pixel
JOINTED_WIDTH = 4  # from here, a line needs round joints
_FILM_STEP = 512


def centred(surface: Surface, image: Surface, x: float, y: float, blend: int = 0) -> None:
    surface.blit(image, (round(x - image.width / 2), round(y - image.height / 2)), None, blend)


def circle(surface: Surface, x: float, y: float, radius: float, colour: str, outline: float = 0.0) -> None:
    if radius <= SMALL_RADIUS:
        centred(
            surface, disc(round(radius * 4) / 4, colour, outline and max(1, round(outline * 4)) / 4), x, y
        )
        return
    if 0 < outline < 1:
        colour = faded(colour, outline)
    outer = round(radius + outline / 2)
    area = pygame.Rect(x - outer - 2, y - outer - 2, 2 * outer + 5, 2 * outer + 5)
    with _film(surface, colour, area) as (film, left, top):
        width = max(1, round(outline)) if outline else 0
        pygame.draw.aacircle(film, solid(colour), (round(x - left), round(y - top)), outer, width)


def polygon(surface: Surface, points: Floats, colour: str) -> None:
    if len(points) < 3:
        return
    with _film(surface, colour, _around(points, 1)) as (film, left, top):
        # pygame puts whole coordinates in the middle of a pixel, and rounds a polygon's down.
        corners = points - (left, top)
        pygame.draw.polygon(film, solid(colour), corners.tolist())
        pygame.draw.aalines(film, solid(colour), True, (corners - 0.5).tolist())


def line(surface: Surface, points: Floats, colour: str, width: float) -> None:
    if len(points) < 2:
        return
    if width < 1:
        colour = faded(colour, width)
    pixels, ink = max(1, round(width)), pygame.Color(solid(colour))
    with _film(surface, colour, _around(points, pixels)) as (film, left, top):
        joints = (points - (left + 0.5, top + 0.5)).tolist()
        for start, end in pairwise(joints):
            pygame.draw.aaline(film, ink, start, end, pixels)
        if pixels >= JOINTED_WIDTH:
            cap = disc(pixels / 2, solid(colour))
            for x, y in joints:
                centred(film, cap, x + 0.5, y + 0.5)


def _around(points: Floats, margin: int) -> pygame.Rect:
    low, high = np.floor(points.min(axis=0)) - margin - 1, points.max(axis=0) + margin + 2
    return pygame.Rect(low.tolist(), (high - low).tolist())


@contextmanager
def _film(surface: Surface, colour: str, area: pygame.Rect) -> Iterator[tuple[Surface, int, int]]:
    """Somewhere to draw opaquely, and where its corner is: `pygame.draw` does not blend."""
    if alpha(colour) == OPAQUE:
        yield surface, 0, 0
        return
    area = area.clip(surface.get_clip())
    sheet = _sheet(surface.width // _FILM_STEP + 1, surface.height // _FILM_STEP + 1)
    film = sheet.subsurface((0, 0), area.size)
    film.fill(faded(colour, 0))
    yield film, area.left, area.top
    film.fill((OPAQUE, OPAQUE, OPAQUE, alpha(colour)), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(film, area)


@lru_cache(maxsize=3)
def _sheet(columns: int, rows: int) -> Surface:
    return Surface((columns * _FILM_STEP, rows * _FILM_STEP), pygame.SRCALPHA)
