"""Light, which adds to what is under it: halos, and specks by the thousand."""

import math
from enum import IntEnum
from functools import cache, lru_cache
from itertools import chain

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray
from pygame import Surface

from arena.window.paint.cache import cached
from arena.window.paint.colours import as_light
from arena.window.paint.vector import scratch

Floats = NDArray[np.float64]

MAX_HALO_RADIUS = 1536
_HALO_MASTER_RADIUS = 128
_HALO_PEAK = 0.62
_HALO_STEPS = 16  # sizes for each doubling of the radius

_SMALLEST_SPECK = 0.75
_SIZE_STEPS = 4  # for each doubling
_SIZES = 32
_FINE_SIZES = 13  # up to a radius of 6 pixels
_LEVELS = 32
_POSES = 8


class Speck(IntEnum):
    DOT = 0
    PUFF = 1
    STAR = 2
    SHARD = 3


_FAMILIES = len(Speck) << 24  # a kind in a colour


@cached(megabytes=64)
def halo(radius: int, colour: str) -> Surface:
    """To blit with `pygame.BLEND_RGB_ADD`. The colour's alpha dims it."""
    return _lit(_white_halo(min(max(1, radius), MAX_HALO_RADIUS)).copy(), as_light(colour))


def glow(surface: Surface, x: float, y: float, radius: float, colour: str) -> None:
    if radius >= 1:
        light = halo(_stepped(radius), colour)
        half = light.width // 2
        surface.blit(light, (round(x) - half, round(y) - half), special_flags=pygame.BLEND_RGB_ADD)


def flash(surface: Surface, x: float, y: float, radius: float, colour: str) -> None:
    """A glow whose colour changes every frame. To keep each would cost more than to mix it again."""
    if radius >= 1:
        white = _white_halo(_stepped(radius))
        whole = white.get_rect(center=(round(x), round(y)))
        area = whole.clip(surface.get_clip())
        light = scratch(surface, area)
        light.fill(pygame.Color(colour).premul_alpha())
        light.blit(white, whole.move(-area.left, -area.top), special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(light, area, special_flags=pygame.BLEND_RGB_ADD)


def scatter(
    surface: Surface,
    x: Floats,
    y: Floats,
    radius: Floats,
    light: ArrayLike,
    brightness: Floats,
    *,
    kind: ArrayLike = Speck.DOT,
    spin: Floats | None = None,
    blend: int = pygame.BLEND_RGB_ADD,
) -> None:
    """Draws specks: `light` is 0xrrggbb, `brightness` is from 0 to 1, and `spin`, in turns, is for shards."""
    size = (np.log2(np.maximum(radius / _SMALLEST_SPECK, 1)) * _SIZE_STEPS + 0.5).astype(np.int64)
    size = np.minimum(size, _SIZES - 1)
    level = (brightness * (_LEVELS - 1) + 0.5).astype(np.int64)
    half_x, half_y = np.floor(x * 2).astype(np.int64), np.floor(y * 2).astype(np.int64)
    # A dot's pose is the quarter of a pixel that it is in, which keeps a row of them smooth.
    pose = ((half_x & 1) + 2 * (half_y & 1)) * (size < _FINE_SIZES)
    if spin is not None:
        pose = np.where(np.equal(kind, Speck.SHARD), (spin * _POSES).astype(np.int64) % _POSES, pose)
    family = np.asarray(light, np.int64) * len(Speck) + np.asarray(kind, np.int64)
    codes = ((size * _FAMILIES + family) * _POSES + pose) * _LEVELS + level
    codes, which = np.unique(codes, return_inverse=True)
    small = codes.searchsorted(_FINE_SIZES * _FAMILIES * _POSES * _LEVELS)
    images = chain(map(_small_speck, codes[:small].tolist()), map(_large_speck, codes[small:].tolist()))
    specks = np.fromiter(images, object, len(codes))
    reach = _REACH[size]
    stamp(surface, specks[which], (half_x >> 1) - reach, (half_y >> 1) - reach, blend)


def stamp(
    surface: Surface, images: NDArray[np.object_], left: NDArray[np.int64], top: NDArray[np.int64], blend: int
) -> None:
    places = zip(left.tolist(), top.tolist(), strict=True)
    surface.fblits(zip(images.tolist(), places, strict=True), blend)


_RADII = _SMALLEST_SPECK * 2 ** (np.arange(_SIZES) / _SIZE_STEPS)
_REACH = np.ceil(_RADII).astype(np.int64)


def _stepped(radius: float) -> int:
    return min(MAX_HALO_RADIUS, round(math.pow(2, round(math.log2(radius) * _HALO_STEPS) / _HALO_STEPS)))


def _lit(grey: Surface, light: int) -> Surface:
    grey.fill((light >> 16, light >> 8 & 255, light & 255), special_flags=pygame.BLEND_RGB_MULT)
    return grey


def _grey(strength: Floats) -> Surface:
    surface = Surface(strength.shape, depth=32)
    pygame.surfarray.blit_array(surface, (strength.clip(0, 1) * 255).astype(np.uint32) * 0x010101)
    return surface


@cached(megabytes=32)
def _white_halo(radius: int) -> Surface:
    return pygame.transform.smoothscale(_halo_master(), (2 * radius, 2 * radius))


@cache
def _halo_master() -> Surface:
    across = np.linspace(-1, 1, 2 * _HALO_MASTER_RADIUS)
    return _grey(_HALO_PEAK * (1 - np.hypot(across[:, None], across).clip(0, 1)) ** 2)


def _speck(code: int) -> Surface:
    code, level = divmod(code, _LEVELS)
    code, pose = divmod(code, _POSES)
    size, family = divmod(code, _FAMILIES)
    light, kind = divmod(family, len(Speck))
    dimmed = sum((light >> shift & 255) * level // (_LEVELS - 1) << shift for shift in (0, 8, 16))
    return _lit(_white_speck(kind, size, pose).copy(), dimmed)


_small_speck = lru_cache(maxsize=1 << 15)(_speck)
_large_speck = cached(megabytes=32)(_speck)


@lru_cache(maxsize=len(Speck) * _SIZES * _POSES)
def _white_speck(kind: int, size: int, pose: int) -> Surface:
    radius, reach = _RADII[size], _REACH[size]
    across = np.arange(-reach, reach + 1.0)
    x, y = across[:, None] + 0.25 - pose % 2 / 2, across[None, :] + 0.25 - pose // 2 % 2 / 2
    distance = np.hypot(x, y) / (radius + 0.5)
    if kind == Speck.DOT:
        return _grey(1.25 * (1 - distance**2).clip(0) ** 1.5)
    if kind == Speck.PUFF:
        return _grey(0.5 * (1 - distance**2).clip(0) ** 2)
    if kind == Speck.STAR:
        return _grey(3 * (1 - (np.sqrt(abs(x)) + np.sqrt(abs(y))) / math.sqrt(radius + 1)))
    sides = [math.tau * (pose / _POSES + side) for side in (0, 0.39, 0.68)]
    outside = np.max([x * math.cos(side) + y * math.sin(side) for side in sides], axis=0)
    return _grey(0.5 + radius / 3 - outside)
