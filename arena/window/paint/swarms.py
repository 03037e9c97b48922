"""Flocks. Darts catch the light as they turn, and a haze gathers where they are dense."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from arena.engine.palette import NIGHT, WHITE
from arena.window.paint.camera import View
from arena.window.paint.colours import faded, mixed
from arena.window.paint.glide import Darts
from arena.window.paint.light import halo, stamp
from arena.window.paint.sprites import tinted
from arena.window.paint.svg import sketch

HEADINGS = 48
DISTANCES = ((1.0, 1.0), (0.85, 0.85), (0.7, 0.65))  # the size and opacity of near, middle and far darts
LENGTHS = (4, 96)  # in pixels, at least and at most
GLINT = 0.4  # how far towards white, and towards night, a heading takes the paint
HAZE_PUFFS = 12  # at most
HAZE_DARTS = 14  # for each puff, at least
HAZE_RADIUS = 7  # in darts
HAZE_OPACITY = 0.19
HAZE_SHOWING = 0.82  # of the radius; further out, so faint a halo is black

_DART = (
    '<path d="M0 .1L-1 0L0-.1Z" fill="#fff" fill-opacity=".3"/>'
    '<path d="M.55 0L-.45 .34L-.2 0L-.45-.34Z" fill="#fff"/>'
)


def draw_swarm(surface: Surface, view: View, darts: Darts, size: float, colour: str) -> None:
    length = min(max(round(size * view.scale), LENGTHS[0]), LENGTHS[1])
    x = (darts[:, 0] * view.scale + view.x).astype(np.int64)
    y = (darts[:, 1] * view.scale + view.y).astype(np.int64)

    haze = halo(length * HAZE_RADIUS, faded(colour, HAZE_OPACITY))
    reach, every = round(length * HAZE_RADIUS * HAZE_SHOWING), max(HAZE_DARTS, len(darts) // HAZE_PUFFS)
    puff = haze.subsurface((haze.width // 2 - reach,) * 2, (2 * reach,) * 2)
    puffs = np.full(len(x[::every]), puff, object)
    stamp(surface, puffs, x[::every] - reach, y[::every] - reach, pygame.BLEND_RGB_ADD)

    heading = np.rint(darts[:, 2] * (HEADINGS / math.tau)).astype(np.int64) % HEADINGS
    look = np.arange(len(darts)) % len(DISTANCES) * HEADINGS + heading
    images, offsets = _darts(length, colour), _white_darts(length)[1][look]
    stamp(surface, images[look], x + offsets[:, 0], y + offsets[:, 1], pygame.BLEND_PREMULTIPLIED)


@lru_cache(maxsize=64)
def _darts(length: int, colour: str) -> NDArray[np.object_]:
    images = []
    for look, white in enumerate(_white_darts(length)[0]):
        distance, heading = divmod(look, HEADINGS)
        glint = GLINT * math.cos(2 * math.tau * heading / HEADINGS + 1)
        shade = mixed(colour, WHITE if glint > 0 else NIGHT, abs(glint) if glint > 0 else -glint / 2)
        images.append(tinted(white, pygame.Color(faded(shade, DISTANCES[distance][1])).premul_alpha()))
    return np.array(images, object)


@lru_cache(maxsize=16)
def _white_darts(length: int) -> tuple[list[Surface], NDArray[np.int64]]:
    """Each cropped, with the way from its centre to its corner."""
    images, offsets = [], []
    for size, _ in DISTANCES:
        for heading in range(HEADINGS):
            pose = f"rotate({heading * 360 / HEADINGS}) scale({length * size})"
            image = sketch(2 * length, 2 * length, f'<g transform="{pose}">{_DART}</g>').premul_alpha()
            inked = image.get_bounding_rect(8)
            images.append(image.subsurface(inked))
            offsets.append((inked.left - length, inked.top - length))
    return images, np.array(offsets, np.int64)
