"""Images that are made once for each size and colour."""

from functools import lru_cache
from math import hypot
from random import Random

import numpy as np
import pygame

from arena.engine.palette import MIST, NIGHT, WHITE
from arena.store.paths import ASSETS

Size = tuple[int, int]

SKY_GRID = (320, 180)
SKY_TINT = 0.16
HORIZON = "#1b1747"
STARS = 90
GLOW_OPACITY = 200
QR_BORDER = 2


@lru_cache(maxsize=2)
def backdrop(size: Size, accent: str) -> pygame.Surface:
    """Night, with the accent dawning in one corner."""
    x, y = np.meshgrid(*(np.linspace(0, 1, count) for count in SKY_GRID), indexing="ij")
    night, horizon, dawn = (np.array(pygame.Color(colour)[:3]) for colour in (NIGHT, HORIZON, accent))
    sky = night + (horizon - night) * (y**2 / 2)[..., None]
    sky += (dawn - sky) * (SKY_TINT * np.maximum(0, 1 - np.hypot(x, y)) ** 2)[..., None]
    sky += np.random.default_rng(0).random(sky.shape)  # or so dark a gradient would show bands
    image = pygame.transform.scale(pygame.surfarray.make_surface(sky.astype(np.uint8)), size)
    random = Random(0)
    for _ in range(STARS):
        at = random.randrange(size[0]), random.randrange(size[1])
        colour = image.get_at(at).lerp(MIST, random.uniform(0.15, 0.6))
        pygame.draw.aacircle(image, colour, at, max(1, size[1] / 720 * random.uniform(0.6, 1.6)))
    return image


@lru_cache(maxsize=2)
def shade(size: Size, brightness: float) -> pygame.Surface:
    """To multiply the window by, which is quicker with a surface than with a colour."""
    image = pygame.Surface(size)
    image.fill(pygame.Color("black").lerp("#e0e6ff", brightness))
    return image


@lru_cache(maxsize=16)
def glow(size: Size, radius: int, reach: int, colour: str) -> pygame.Surface:
    image = pygame.Surface((size[0] + 2 * reach, size[1] + 2 * reach), pygame.SRCALPHA)
    tint = pygame.Color(colour)
    for step in range(reach + 1):
        tint.a = round(GLOW_OPACITY * (step / reach) ** 3)
        ring = image.get_rect().inflate(-2 * step, -2 * step)
        pygame.draw.rect(image, tint, ring, border_radius=radius + reach - step)
    return image


@lru_cache(maxsize=4)
def corners(radius: int, colour: str) -> dict[str, pygame.Surface]:
    """What lies outside a circle, in quarters, by the name of the corner."""
    image = pygame.Surface((radius, radius), pygame.SRCALPHA)
    tint = pygame.Color(colour)
    for x in range(radius):
        for y in range(radius):
            tint.a = round(255 * pygame.math.clamp(hypot(x + 0.5, y + 0.5) - radius + 0.5, 0, 1))
            image.set_at((x, y), tint)
    return {
        row + side: pygame.transform.flip(image, side == "left", row == "top")
        for row in ("top", "bottom")
        for side in ("left", "right")
    }


@lru_cache(maxsize=4)
def qr_code(text: str, width: int) -> pygame.Surface:
    """At most `width`, with a whole number of pixels to each module."""
    import segno

    modules = list(segno.make_qr(text).matrix_iter(border=0))
    side = max(1, width // (len(modules) + 2 * QR_BORDER))
    image = pygame.Surface((side * len(modules),) * 2)
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            image.fill(NIGHT if dark else WHITE, (x * side, y * side, side, side))
    return image


@lru_cache(maxsize=4)
def emblem(width: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(ASSETS / "icon.svg", (width, width))
