"""The drawings in `assets/art`, at any size, paint and angle."""

import math
import re
from functools import lru_cache

import pygame
from pygame import Surface

from arena.store.paths import ASSETS
from arena.window.paint.cache import cached
from arena.window.paint.colours import OPAQUE, solid
from arena.window.paint.svg import rasterise

ART = ASSETS / "art"
MAX_WIDTH = 4096
SHARP_WIDTH = 128  # up to here, a sprite is turned at twice its size and then halved
MASTER_WIDTH = 512  # the largest drawing from which others are scaled
MAX_TURNS = 360
ZOOM_STEPS = 24  # sizes for each doubling

_BLACK, _WHITE = "#000000", "#ffffff"
_PAINT = re.compile("#ff00ff", re.IGNORECASE)
_NAME = re.compile(r"[\w-]+(/[\w-]+)*", re.ASCII)
# For art that this copy of Arena lacks, as a guest of a newer host may.
_PLACEHOLDER = '<svg width="2" height="2"><circle cx="1" cy="1" r="1" fill="#ff00ff"/></svg>'


@cached(megabytes=32)
def art(name: str, width: int, colour: str) -> Surface:
    """`assets/art/<name>.svg` in a paint. The height follows the drawing."""
    return _drawn(name, width, colour)


def sprite(name: str, width: float, colour: str, angle: float = 0.0, *, zooming: bool = False) -> Surface:
    """With premultiplied alpha. Small ones, and all while `zooming`, are scaled from a few sizes."""
    if zooming and angle and width > 1:  # each size of each angle is made afresh
        width = 2 ** (round(math.log2(width) * ZOOM_STEPS) / ZOOM_STEPS)
    pixels, colour = min(max(1, round(width)), MAX_WIDTH), colour if _takes_paint(name) else _WHITE
    turns = min(MAX_TURNS, 8 * (pixels // 3 + 2))
    degrees = round(angle / math.tau * turns) % turns * 360 / turns
    if degrees:
        return _turned(name, pixels, colour, degrees, zooming)
    return _upright(name, pixels, colour, zooming)


def prepare_to_zoom(name: str, colour: str) -> None:
    """Draws the large sizes now, which would each cost a frame in the middle of a match."""
    for width in (MASTER_WIDTH // 2, MASTER_WIDTH):
        _master(name, width, colour if _takes_paint(name) else _WHITE)


def translucent(image: Surface, opacity: int) -> Surface:
    """Of an image with premultiplied alpha."""
    if opacity >= OPAQUE:
        return image
    return tinted(image, (opacity, opacity, opacity, opacity))


def tinted(image: Surface, colour: pygame.typing.ColorLike) -> Surface:
    copy = image.copy()
    copy.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def _drawn(name: str, width: int, colour: str) -> Surface:
    return rasterise(_PAINT.sub(solid(colour), _document(name)), (min(max(1, width), MAX_WIDTH), MAX_WIDTH))


@lru_cache(maxsize=512)
def _document(name: str) -> str:
    path = ART / f"{name}.svg"
    return path.read_text(encoding="utf-8") if _NAME.fullmatch(name) and path.is_file() else _PLACEHOLDER


@lru_cache(maxsize=512)
def _takes_paint(name: str) -> bool:
    return bool(_PAINT.search(_document(name)))


@cached(megabytes=48)
def _master(name: str, width: int, colour: str) -> Surface:
    """Paint mixes linearly, so two drawings, in black and in white, give it in every colour."""
    if width > MASTER_WIDTH or colour in (_BLACK, _WHITE):
        return _drawn(name, width, colour).premul_alpha()
    unpainted, painted = _master(name, width, _BLACK), _master(name, width, _WHITE).copy()
    painted.blit(unpainted, special_flags=pygame.BLEND_RGB_SUB)
    painted.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    painted.blit(unpainted, special_flags=pygame.BLEND_RGB_ADD)
    return painted


@cached(megabytes=48)
def _upright(name: str, width: int, colour: str, zooming: bool) -> Surface:
    if width > SHARP_WIDTH and not zooming:
        return _master(name, width, colour)
    master = _master(name, min(1 << (width * 3 // 2).bit_length(), MASTER_WIDTH), colour)
    return pygame.transform.smoothscale(master, (width, max(1, round(master.height * width / master.width))))


@cached(megabytes=64)
def _turned(name: str, width: int, colour: str, degrees: float, zooming: bool) -> Surface:
    if width > SHARP_WIDTH:
        return pygame.transform.rotozoom(_upright(name, width, colour, zooming), -degrees, 1)
    large = pygame.transform.rotate(_upright(name, 2 * width, colour, True), -degrees)
    return pygame.transform.smoothscale(large, ((large.width + 1) // 2, (large.height + 1) // 2))
