"""Where the HUD goes: beside the field or above it, whichever leaves the field larger."""

import math
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

# Lengths are in pixels of a 1280x720 screen, and are multiplied by `unit`.
SCREEN = (1280, 720)
SHRINKING = 0.45  # in a smaller picture, the HUD shrinks by this power of the picture's own scale
LOW_PICTURE = 560  # a lower one has brief cards and a short feed
MAX_CARDS = 18  # so that a full party's people all have one
MAX_GAUGES = 3
GAP = 10
SIDE_WIDTHS = (176, 290)  # at least and at most
STATUS_SIZE = (170, 46)
FEED_PITCH = 26
FEED_LINES = (4, 2)  # in a high picture and in a low one
FEED_WIDTH = 560
STRIP_CARD_WIDTH = 330
STRIP_ROW = 6
MAX_STRIP_ROWS = 3
FULL_CARD = (160, 56)  # a smaller one is brief
LEAST_CARD = (118, 36)
BRIEF_HEIGHT = 48
NAME_HEIGHT = 46
GAUGE_HEIGHT = 34  # when each has a row
STRIP_HEIGHTS = ((46, 72, 72, 84), (38, 56, 58, 68))  # in one row and in two, by the number of gauges
MINIMAP_SIZE = (400, 56)


class Layout(NamedTuple):
    unit: float
    field: Rect
    cards: list[Rect]
    status: Rect
    feed: Rect
    brief: bool  # its cards have bars for gauges, with no words


def unit_of(size: tuple[int, int]) -> float:
    return min(size[0] / SCREEN[0], size[1] / SCREEN[1])


def hud_unit_of(size: tuple[int, int]) -> float:
    """Names must be as readable as they can be when several matches share the screen."""
    unit = unit_of(size)
    return max(unit, math.pow(unit, SHRINKING))


@lru_cache(maxsize=16)
def arrange(size: tuple[int, int], aspect: float | None, cards: int, gauges: int) -> Layout:
    """`aspect` is the stage's width over its height, or None under a camera."""
    strip = _strip(size, cards, gauges, inset=aspect is not None)
    if aspect is None:
        return strip
    sides = _sides(size, aspect, cards, gauges)
    if sides.cards and sides.cards[0].height < LEAST_CARD[1] * sides.unit:
        return strip
    return max(sides, strip, key=lambda layout: min(layout.field.width / aspect, layout.field.height))


def _sides(size: tuple[int, int], aspect: float, cards: int, gauges: int) -> Layout:
    unit = hud_unit_of(size)
    width, height, gap = *size, GAP * unit
    is_low = height < LOW_PICTURE * unit
    free = (width - (height - 2 * gap) * aspect) / 2 - 2 * gap
    side = min(max(free, SIDE_WIDTHS[0] * unit), SIDE_WIDTHS[1] * unit)
    margin = max(gap, gap + (free - side) / 2)
    field = Rect(margin + side + gap, gap, width - 2 * (margin + side + gap), height - 2 * gap)
    lefts = (margin, width - margin - side)
    status = Rect(lefts[0], gap, side, STATUS_SIZE[1] * unit)
    feed = _feed(side, is_low, unit).move_to(bottomleft=(lefts[1], height - gap))
    rows, top = max(1, math.ceil(cards / 2)), status.bottom + gap
    pitch = min((NAME_HEIGHT + gauges * GAUGE_HEIGHT) * unit + 1.5 * gap, (feed.top - top) / rows)
    places = [Rect(lefts[card % 2], top + card // 2 * pitch, side, pitch - gap) for card in range(cards)]
    return Layout(unit, field, places, status, feed, brief=pitch - gap < FULL_CARD[1] * unit)


def _strip(size: tuple[int, int], cards: int, gauges: int, *, inset: bool) -> Layout:
    unit = hud_unit_of(size)
    width, height, gap = *size, GAP * unit
    is_low, room = height < LOW_PICTURE * unit, (width - STATUS_SIZE[0] * unit) / 2 - gap
    most = 2 * max(1, int(room / (LEAST_CARD[0] * unit + gap)))
    rows = min(MAX_STRIP_ROWS, max(1 if cards <= STRIP_ROW else 2, math.ceil(cards / most)))
    each_side = max(1, math.ceil(cards / rows / 2))
    pitch = min(STRIP_CARD_WIDTH * unit + gap, room / each_side)
    brief = is_low or rows == MAX_STRIP_ROWS or pitch - gap < FULL_CARD[0] * unit
    tall = (BRIEF_HEIGHT if brief else STRIP_HEIGHTS[rows - 1][gauges]) * unit
    status = Rect(room + gap, gap, STATUS_SIZE[0] * unit, tall)
    lefts = [status.left - (each_side - place) * pitch for place in range(each_side)]
    lefts += [status.right + gap + place * pitch for place in range(each_side)]
    places = [
        Rect(lefts[card % len(lefts)], gap + card // len(lefts) * (tall + gap / 2), pitch - gap, tall)
        for card in range(cards)
    ]
    top = max(place.bottom for place in [status, *places]) + gap
    margin = gap if inset else 0
    field = Rect(margin, top, width - 2 * margin, height - top - margin)
    feed = _feed(FEED_WIDTH * unit, is_low, unit).move_to(bottomleft=(2 * gap, height - 2 * gap))
    if inset:  # the whole stage is in play, so one line keeps to its edge
        feed = feed.move_to(height=round(FEED_PITCH * unit)).move_to(midbottom=(width / 2, height - gap / 2))
    return Layout(unit, field, places, status, feed, brief)


def _feed(width: float, is_low: bool, unit: float) -> Rect:
    return Rect(0, 0, width, FEED_LINES[is_low] * round(FEED_PITCH * unit))
