"""SVG to pixels."""

from io import BytesIO

import pygame
from pygame import Surface

from arena.window.paint.colours import OPAQUE, alpha, solid

# Blits between surfaces of the screen's own byte order are some forty times faster.
_FORMAT = Surface((1, 1), pygame.SRCALPHA)


def rasterise(document: str, size: tuple[int, int]) -> Surface:
    """The largest picture that fits in `size`."""
    return pygame.image.load_sized_svg(BytesIO(document.encode()), size).convert(_FORMAT)


def ink(attribute: str, colour: str) -> str:
    """A fill or a stroke."""
    return f'{attribute}="{solid(colour)}" {attribute}-opacity="{alpha(colour) / OPAQUE}"'


def sketch(width: int, height: int, elements: str) -> Surface:
    """Elements in pixels, with the origin in the middle."""
    return rasterise(
        f'<svg width="{width}" height="{height}">'
        f'<g transform="translate({width / 2} {height / 2})">{elements}</g></svg>',
        (width, height),
    )
