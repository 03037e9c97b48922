"""Anti-aliased lines, polygons and circles, in pixels and in any colour, translucent or not."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from arena.window.paint.cache import cached
from arena.window.paint.colours import OPAQUE, alpha, faded, solid
from arena.window.paint.outlines import TINY, Outline, around, box_outline, confined, in_sight, inset, pairs
from arena.window.paint.panels import disc
from arena.window.paint.svg import ink, sketch

# Small things go through SVG, which is exact but pays for every pixel of the bounding box.
SMALL_RADIUS = 40
SMALL_AREA = 30_000
RIM_WIDTH = 1  # from here, a stroke hides the edge of its fill
FAINT_CONTRAST = 30  # between colours whose channels go up to 255
JOINTED_WIDTH = 4  # from here, a line needs round joints

_CIRCLE = np.exp(1j * np.linspace(0, math.tau, 257))
_SAMPLES = 8
_BOX_DEGREES = 4
_SHEET_STEP = 512
_CLEARANCE = 10
_PIXEL_MIDDLE = 0.5 + 0.5j  # where pygame puts whole coordinates
_ROUND_JOINTS = 'stroke-linejoin="round" stroke-linecap="round"'

_sketched = cached(megabytes=8)(sketch)


def centred(surface: Surface, image: Surface, x: float, y: float, blend: int = 0) -> None:
    surface.blit(image, (round(x - image.width / 2), round(y - image.height / 2)), None, blend)


def circle(surface: Surface, x: float, y: float, radius: float, colour: str, outline: float = 0.0) -> None:
    if radius <= SMALL_RADIUS:
        centred(
            surface, disc(round(radius * 4) / 4, colour, outline and max(1, round(outline * 4)) / 4), x, y
        )
        return
    if radius + outline > max(surface.size):  # pygame would visit every pixel of it, seen or not
        figure(surface, complex(x, y) + radius * _CIRCLE, None if outline else colour, colour, outline)
        return
    if 0 < outline < 1:
        colour = faded(colour, outline)
    outer = round(radius + outline / 2)
    area = pygame.Rect(x - outer - 2, y - outer - 2, 2 * outer + 5, 2 * outer + 5)
    with _film(surface, colour, area) as (film, corner):
        width = max(1, round(outline)) if outline else 0
        pygame.draw.aacircle(
            film, solid(colour), (round(x - corner.real), round(y - corner.imag)), outer, width
        )


def turned_box(
    surface: Surface, x: float, y: float, size: tuple[float, float], corner: float, angle: float, colour: str
) -> None:
    if max(size) <= SMALL_RADIUS:
        width, height = (round(2 * side) / 2 for side in size)
        degrees = round(math.degrees(angle) / _BOX_DEGREES) * _BOX_DEGREES % 180
        centred(surface, _small_box(width, height, round(corner), degrees, colour), x, y)
    else:
        figure(surface, box_outline(*size, corner, angle) + complex(x, y), colour, colour, 0)


def figure(surface: Surface, outline: Outline, fill: str | None, stroke: str, width: float) -> None:
    """The fill closes the outline, and the stroke does not."""
    if len(outline) < 2:
        return
    frame = surface.get_clip().inflate((2 * math.ceil(width) + _CLEARANCE,) * 2)
    area = around(outline, width / 2)
    if not area.inflate(1, 1).colliderect(frame):
        return
    if area.width * area.height <= SMALL_AREA and max(area.size) <= max(frame.size):
        surface.blit(_small_figure(outline - complex(*area.topleft), area.size, fill, stroke, width), area)
        return
    outline, area = in_sight(outline, frame), area.inflate(2 * math.ceil(width) + 4, 2 * math.ceil(width) + 4)
    if fill is not None:
        rimmed = width >= RIM_WIDTH and alpha(stroke) == OPAQUE and _closes_unseen(outline, frame)
        closed = confined(outline, frame, closed=True)
        _polygon(surface, closed, area, fill, soft=not rimmed and _stands_out(surface, closed, fill))
    if width:
        _line(surface, confined(outline, frame, closed=False), area, stroke, width)


def scratch(surface: Surface, area: pygame.Rect) -> Surface:
    """Spare pixels, as many as in an area of the surface. The next call hands out the same ones."""
    sheet = _sheet(surface.width // _SHEET_STEP + 1, surface.height // _SHEET_STEP + 1)
    return sheet.subsurface((0, 0), area.size)


@cached(megabytes=4)
def _small_box(width: float, height: float, corner: int, degrees: int, colour: str) -> Surface:
    side = math.ceil(math.hypot(width, height)) + 1
    place = f'x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}" rx="{corner}"'
    return sketch(side, side, f'<rect {place} transform="rotate({degrees})" {ink("fill", colour)}/>')


def _small_figure(
    outline: Outline, size: tuple[int, int], fill: str | None, stroke: str, width: float
) -> Surface:
    points = " ".join(f"{x - size[0] / 2:.1f} {y - size[1] / 2:.1f}" for x, y in pairs(outline))
    style = ink("fill", fill) if fill else 'fill="none"'
    if width:
        style += f' {ink("stroke", stroke)} stroke-width="{width:.1f}" {_ROUND_JOINTS}'
    return _sketched(max(1, size[0]), max(1, size[1]), f'<polyline points="{points}" {style}/>')


def _closes_unseen(outline: Outline, frame: pygame.Rect) -> bool:
    return bool(outline[0] == outline[-1] or min(outline[0].imag, outline[-1].imag) > frame.bottom)


def _stands_out(surface: Surface, outline: Outline, colour: str) -> bool:
    """Whether a hard edge would show, going by what lies under some of the corners."""
    clip, paint = surface.get_clip(), pygame.Color(colour)
    corners = pairs(outline[:: len(outline) // _SAMPLES + 1])
    beneath = [surface.get_at((int(x), int(y))) for x, y in corners if clip.collidepoint(int(x), int(y))]
    return not beneath or any(math.dist(paint[:3], pixel[:3]) > FAINT_CONTRAST for pixel in beneath)


def _polygon(surface: Surface, outline: Outline, area: pygame.Rect, colour: str, *, soft: bool) -> None:
    """pygame's fill has hard edges. They are kept half a pixel in, where a smooth line can cover them."""
    if len(outline) < 3:
        return
    paint = pygame.Color(solid(colour))
    with _film(surface, colour, area) as (film, corner):
        outline = (outline + inset(outline)) / 2 - corner
        pygame.draw.polygon(film, paint, pairs(outline))
        if soft:
            pygame.draw.aalines(film, paint, True, pairs(outline - _PIXEL_MIDDLE))


def _line(surface: Surface, outline: Outline, area: pygame.Rect, colour: str, width: float) -> None:
    if len(outline) < 2:
        return
    if width < 1:
        colour = faded(colour, width)
    paint = pygame.Color(solid(colour))
    # pygame measures a line's width along an axis, not across the line.
    steps = outline[1:] - outline[:-1]
    slants = abs(steps) / (np.maximum(abs(steps.real), abs(steps.imag)) + TINY)
    widths = np.maximum(np.rint(width * slants), 1).astype(int).tolist()
    with _film(surface, colour, area) as (film, corner):
        joints = pairs(outline - corner - _PIXEL_MIDDLE)
        for (start, end), pixels in zip(pairwise(joints), widths, strict=True):
            pygame.draw.aaline(film, paint, start, end, pixels)
        if width >= JOINTED_WIDTH:
            cap = disc(round(width - 0.5) / 2, solid(colour))
            for x, y in pairs(outline - corner):
                centred(film, cap, x, y)


@contextmanager
def _film(surface: Surface, colour: str, area: pygame.Rect) -> Iterator[tuple[Surface, complex]]:
    """Somewhere to draw opaquely, and where its corner is: `pygame.draw` does not blend."""
    if alpha(colour) == OPAQUE:
        yield surface, 0
        return
    area = area.clip(surface.get_clip())
    film = scratch(surface, area)
    film.fill(faded(colour, 0))
    yield film, complex(*area.topleft)
    film.fill((OPAQUE, OPAQUE, OPAQUE, alpha(colour)), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(film, area)


@lru_cache(maxsize=3)
def _sheet(columns: int, rows: int) -> Surface:
    sheet = Surface((columns * _SHEET_STEP, rows * _SHEET_STEP), pygame.SRCALPHA)
    sheet.fill(0)  # the first touch of new memory is the slow one
    return sheet
