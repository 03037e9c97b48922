"""What is written over and around the field: cards, status, feed, banner and countdown."""

from collections import deque
from math import ceil

import pygame
from pygame import Rect, Surface

from arena.engine.palette import GOLD, MIST, NIGHT, WHITE
from arena.engine.scene import Card
from arena.link import Frame
from arena.window.paint import vector
from arena.window.paint.cache import cached
from arena.window.paint.cards import card_image, plate
from arena.window.paint.colours import OPAQUE, Seats, faded
from arena.window.paint.layout import FEED_LINES, FEED_PITCH, MAX_CARDS, MAX_GAUGES, Layout, arrange
from arena.window.paint.light import glow
from arena.window.paint.panels import disc, fitted_text, rounded
from arena.window.text import render_text

CATCH_UP_FRAMES = 6  # in which every changed card is lettered afresh
FEED_SECONDS = 5.0
FADE_SECONDS = 0.25
FEED_TEXT = 15
LEADING = 1.2
STATUS_TEXT = 26
TWO_LINES = 0.75  # a status that would have to shrink more than this is broken in two
BANNER_TEXT = 54
COUNTDOWN_TEXT = 128
COUNTDOWN_RADIUS = 88
COUNTDOWN_SWELL = 0.35
SHADE = faded(NIGHT, 0.78)


class Hud:
    def __init__(self, seats: Seats, calm: bool) -> None:
        self._seats = seats
        self._calm = calm
        self._cards: list[Card] = []
        self._unseen = 0  # cards for which there is no room
        self._gauges = 0  # the most that any card has had, so that the field keeps its place
        self._images: dict[int, tuple[Card, Surface]] = {}  # by seat, stalest first
        self._feed: deque[tuple[float, str, str]] = deque(maxlen=max(FEED_LINES))
        self._status = self._banner = ""
        self._countdown = 0
        self._banner_since = self._count_since = 0.0

    def show(self, frame: Frame, now: float) -> None:
        scene, cards = frame.scene, frame.scene.cards
        if len(cards) > MAX_CARDS:
            cards = sorted(cards, key=lambda card: (not self._seats.is_person(card.seat), card.out))
            cards = cards[: MAX_CARDS - 1]
        self._cards, self._unseen = cards, len(scene.cards) - len(cards)
        self._gauges = min(MAX_GAUGES, max([self._gauges, *(len(card.gauges) for card in cards)]))
        self._feed.extend((now, cue.text, self._seats.colour(cue.paint)) for cue in frame.cues if cue.text)
        if scene.banner and not self._banner:
            self._banner_since = now
        if frame.countdown != self._countdown:
            self._count_since = now
        self._status, self._banner, self._countdown = scene.status, scene.banner, frame.countdown

    def layout(self, size: tuple[int, int], aspect: float | None) -> Layout:
        return arrange(size, aspect, len(self._cards) + bool(self._unseen), self._gauges)

    def draw(self, surface: Surface, layout: Layout, now: float) -> None:
        unit = layout.unit
        self._draw_cards(surface, layout)
        if self._unseen:
            _draw_notice(surface, layout.cards[-1], f"+{self._unseen} more", MIST, unit)
        if self._status:
            _draw_notice(surface, layout.status, self._status, WHITE, unit)
        self._draw_feed(surface, layout.feed, unit, now)
        if self._countdown:
            self._draw_countdown(surface, layout.field, unit, now)
        elif self._banner:
            self._draw_banner(surface, layout.field, unit, now)

    def _draw_cards(self, surface: Surface, layout: Layout) -> None:
        """Changed cards take turns, as few each frame as will do."""
        shown = {card.seat: (card, place) for card, place in zip(self._cards, layout.cards, strict=False)}
        self._images = images = {
            seat: (card, image)
            for seat, (card, image) in self._images.items()
            if seat in shown and image.size == shown[seat][1].size
        }
        changed = [seat for seat in images if images[seat][0] != shown[seat][0]]
        for seat in changed[: ceil(len(shown) / CATCH_UP_FRAMES)]:
            del images[seat]
        for seat, (card, place) in shown.items():
            if seat not in images:
                images[seat] = card, card_image(card, place.size, layout, self._seats)
            surface.blit(images[seat][1], place)

    def _draw_feed(self, surface: Surface, place: Rect, unit: float, now: float) -> None:
        pitch, bottom = round(FEED_PITCH * unit), place.bottom
        for since, text, colour in reversed(self._feed):
            opacity = min(now - since + FADE_SECONDS / 2, since + FEED_SECONDS - now) / FADE_SECONDS
            if opacity <= 0:
                return
            item = _feed_item(text, colour, place.width, pitch, unit)
            if bottom - item.height < place.top:
                return
            item.set_alpha(round(OPAQUE * min(1.0, opacity)))
            surface.blit(item, item.get_rect(bottomleft=(place.left, bottom)))
            bottom -= item.height + round(2 * unit)

    def _draw_banner(self, surface: Surface, field: Rect, unit: float, now: float) -> None:
        margin = round(BANNER_TEXT * unit)
        words = fitted_text(self._banner, BANNER_TEXT * unit, WHITE, field.width - 2 * margin)
        size = (words.width + 3 * margin // 2, words.height + margin // 2)
        banner = rounded(size, margin // 3, SHADE, faded(GOLD, 0.7)).copy()
        vector.centred(banner, words, *banner.get_rect().center)
        arriving = self._arriving(self._banner_since, now)
        banner.set_alpha(round(OPAQUE * (1 - arriving)))
        vector.centred(surface, banner, field.centerx, field.centery + arriving * margin / 2)

    def _draw_countdown(self, surface: Surface, field: Rect, unit: float, now: float) -> None:
        radius = round(COUNTDOWN_RADIUS * unit)
        glow(surface, *field.center, 2.2 * radius, faded(GOLD, 0.6))
        vector.centred(surface, disc(radius, SHADE), *field.center)
        vector.centred(surface, disc(radius, GOLD, radius / 20), *field.center)
        number = fitted_text(str(self._countdown), COUNTDOWN_TEXT * unit, WHITE, 3 * radius // 2)
        if arriving := self._arriving(self._count_since, now):
            number = pygame.transform.smoothscale_by(number, 1 + COUNTDOWN_SWELL * arriving)
        vector.centred(surface, number, *field.center)

    def _arriving(self, since: float, now: float) -> float:
        """Eases from 1 to 0."""
        return 0.0 if self._calm else min(1.0, max(0.0, 1 - (now - since) / FADE_SECONDS)) ** 2


@cached(megabytes=4)
def _feed_item(text: str, colour: str, room: int, pitch: int, unit: float) -> Surface:
    size, margins = FEED_TEXT * unit, pitch * 3 // 2
    lines = [fitted_text(line, size, WHITE, room - margins) for line in _lines(text, size, room - margins)]
    tall, leading = pitch - round(2 * unit), round(size * LEADING)
    shape = (max(line.width for line in lines) + margins, tall + leading * (len(lines) - 1))
    item = rounded(shape, tall // 2, SHADE).copy()
    vector.centred(item, disc(pitch / 6, colour), pitch / 2, tall / 2)
    for index, line in enumerate(lines):
        item.blit(line, line.get_rect(midleft=(pitch, tall // 2 + index * leading)))
    return item


def _lines(text: str, size: float, width: int) -> list[str]:
    """Two, broken near the middle, if one is too wide."""
    spaces = [at for at, character in enumerate(text) if character == " "]
    if not spaces or render_text(text, round(size), WHITE, bold=True).width <= width:
        return [text]
    middle = min(spaces, key=lambda at: abs(2 * at - len(text)))
    return [text[:middle], text[middle + 1 :]]


def _draw_notice(surface: Surface, place: Rect, text: str, colour: str, unit: float) -> None:
    surface.blit(plate(place.size, unit), place)
    size, width = STATUS_TEXT * unit, place.width - round(STATUS_TEXT * unit / 2)
    lines = _lines(text, size * TWO_LINES, width)
    if len(lines) > 1:
        size = min(size * TWO_LINES, place.height / 2.7)
    for index, line in enumerate(lines):
        y = place.centery + (index - (len(lines) - 1) / 2) * size * LEADING
        vector.centred(surface, fitted_text(line, size, colour, width), place.centerx, y)
