"""Small anti-aliased pieces, of which the HUD and the menus are made."""

import math

import pygame
from pygame import Surface

from arena.engine.palette import NIGHT
from arena.window.paint.cache import cached
from arena.window.paint.sprites import art
from arena.window.paint.svg import ink, sketch
from arena.window.text import render_text

# For each badge: corners, how far out they are, how far out the notches between them are, and a turn.
_EMBLEMS = (
    (32, 0.94, 0.94, 0.0),  # disc
    (4, 1.17, 0.83, 0.5),  # square
    (4, 1.0, 0.74, 0.0),  # diamond
    (6, 1.0, 0.87, 0.0),  # hexagon
    (5, 1.0, 0.66, 0.0),  # star
    (3, 1.0, 0.8, 0.5),  # shield
    (8, 1.0, 0.76, 0.0),  # sun
    (5, 1.0, 0.81, 0.0),  # pentagon
    (4, 1.2, 0.68, 0.5),  # cushion
    (6, 1.0, 0.7, 0.5),  # flower
    (3, 1.0, 0.8, 0.0),  # bell
    (6, 1.0, 0.87, 0.5),  # nut
    (5, 1.0, 0.81, 0.5),  # gem
    (12, 1.0, 0.72, 0.5),  # cog
    (5, 1.0, 0.66, 0.5),  # leaf
    (6, 1.0, 0.66, 0.0),  # snowflake
)
_DIGIT_SIZES = {1: 0.66, 2: 0.52}  # of the badge's, by how many there are
_SMALLEST_DIGITS = 0.38
_SMALLEST_TEXT = 0.72
_SMALLEST_PORTRAIT_BADGE = 16  # pixels


@cached(megabytes=48)
def rounded(size: tuple[int, int], radius: int, fill: str, edge: str | None = None) -> Surface:
    width, height = max(1, size[0]), max(1, size[1])
    radius = max(0, min(radius, width // 2, height // 2))
    corner = radius + (_edge_width(radius) if edge else 0)
    # Only the corners are drawn: the middle row and column are stretched.
    least = 2 * corner + 1
    panel = _panel(min(width, least), min(height, least), radius, fill, edge)
    return _stretched(_stretched(panel, corner, width, axis=0), corner, height, axis=1)


@cached(megabytes=8)
def badge(number: int, colour: str, size: int, *, numbered: bool = True) -> Surface:
    """A `PlayerInfo.badge`: one more than `number`, on a shape of its own."""
    size = max(1, size)
    corners, outer, inner, turn = _EMBLEMS[number % len(_EMBLEMS)]
    rim = size / 8
    points = []
    for step in range(2 * corners):
        reach = (inner if step % 2 else outer) * (size - rim) / 2
        angle = (step / 2 + turn) * math.tau / corners
        points.append(f"{reach * math.sin(angle)},{-reach * math.cos(angle)}")
    emblem = sketch(
        size,
        size,
        f'<polygon points="{" ".join(points)}" {ink("fill", colour)} {ink("stroke", colour)}'
        f' stroke-width="{rim}" stroke-linejoin="round"/>',
    )
    if not numbered:
        return emblem
    label = str(number + 1)
    digits = render_text(
        label, round(size * _DIGIT_SIZES.get(len(label), _SMALLEST_DIGITS)), NIGHT, bold=True
    )
    inked = digits.get_bounding_rect()
    emblem.blit(digits, ((size - digits.width + 1) // 2, (size - inked.height) // 2 - inked.top))
    return emblem


@cached(megabytes=16)
def portrait(face: str, number: int, colour: str, size: int) -> Surface:
    """A face with its badge in the corner."""
    size = max(1, size)
    side = round(min(size * 0.5, max(_SMALLEST_PORTRAIT_BADGE, size * 0.3)))
    rim = max(1, side // 10)
    image = Surface((size, size), pygame.SRCALPHA)
    image.blit(art(face, size - side // 4, colour))
    backing = badge(number, NIGHT, side + 2 * rim, numbered=False)
    place = image.blit(backing, backing.get_rect(bottomright=(size, size)))
    image.blit(badge(number, colour, side), (place.left + rim, place.top + rim))
    return image


@cached(megabytes=8)
def disc(radius: float, colour: str, outline: float = 0.0) -> Surface:
    """An outline straddles the radius."""
    side = 2 * math.ceil(radius + outline / 2) + 2
    style = (
        f'fill="none" {ink("stroke", colour)} stroke-width="{outline}"' if outline else ink("fill", colour)
    )
    return sketch(side, side, f'<circle r="{radius}" {style}/>')


@cached(megabytes=2)
def pointer(size: int, colour: str, degrees: int) -> Surface:
    """An arrowhead, which points right at 0 degrees."""
    return sketch(
        size,
        size,
        f'<path transform="rotate({degrees}) scale({size / 20})" d="M8 0L-5 7L-2 0L-5-7Z"'
        f" {ink('fill', colour)}/>",
    )


def fitted_text(text: str, size: float, colour: str, width: int) -> Surface:
    """Bold text, which shrinks a little before it is cut."""
    whole = render_text(text, round(size), colour, bold=True)
    if whole.width <= width:
        return whole
    smaller = max(round(size * _SMALLEST_TEXT), int(size * width / max(1, whole.width)) - 1)
    return render_text(text, smaller, colour, bold=True, max_width=width)


def _edge_width(radius: int) -> int:
    return 1 + (radius >= 10) + (radius >= 28)


@cached(megabytes=8)
def _panel(width: int, height: int, radius: int, fill: str, edge: str | None) -> Surface:
    def outline(inset: float, style: str) -> str:
        return (
            f'<rect x="{inset - width / 2}" y="{inset - height / 2}" width="{width - 2 * inset}"'
            f' height="{height - 2 * inset}" rx="{max(0, radius - inset)}" {style}/>'
        )

    elements = outline(0, ink("fill", fill))
    if edge:
        line = _edge_width(radius)
        elements += outline(line / 2, f'fill="none" {ink("stroke", edge)} stroke-width="{line}"')
    return sketch(width, height, elements)


def _stretched(panel: Surface, corner: int, length: int, axis: int) -> Surface:
    extra = length - panel.size[axis]
    if not extra:
        return panel

    def pair(along: int, across: int) -> tuple[int, int]:
        return (across, along) if axis else (along, across)

    breadth = panel.size[1 - axis]
    middle = panel.subsurface(pair(corner, 0), pair(1, breadth))
    longer = pygame.transform.scale(middle, pair(length, breadth))
    for source, target in ((0, 0), (corner + 1, length - corner)):
        place = longer.fill(0, (pair(target, 0), pair(corner, breadth)))
        longer.blit(panel, place, (pair(source, 0), pair(corner, breadth)), pygame.BLEND_RGBA_MAX)
    return longer
