"""One seat's card: badge, name and score, over its gauges."""

from pygame import Rect, Surface

from arena.engine.palette import ALARM, EDGE, MIST, NIGHT, PANEL, WHITE
from arena.engine.scene import Card, Gauge
from arena.window.paint.colours import Seats, faded, mixed
from arena.window.paint.layout import GAUGE_HEIGHT, NAME_HEIGHT
from arena.window.paint.panels import badge, rounded
from arena.window.text import render_text

CORNER = 9
PADDING = 8
OUT_OPACITY = 110
NAME_SHARE = 0.52  # of the height, where gauges stand side by side
SMALLEST_NAME = 0.75  # of its usual size, to which a long name shrinks before it is cut


def plate(size: tuple[int, int], unit: float, tint: str = PANEL) -> Surface:
    return rounded(size, round(CORNER * unit), faded(mixed(PANEL, tint, 0.1), 0.9), mixed(EDGE, tint, 0.4))


def card_image(card: Card, size: tuple[int, int], unit: float, seats: Seats) -> Surface:
    colour = seats.colour(card.seat)
    image = plate(size, unit, PANEL if card.out else colour).copy()
    padding = round(PADDING * unit)
    inside = image.get_rect().inflate(-2 * padding, -padding)
    stacked = size[1] >= (NAME_HEIGHT + len(card.gauges) * GAUGE_HEIGHT) * unit - 1
    head = inside.copy()
    if card.gauges:
        head.height = round(
            min(NAME_HEIGHT * unit - padding / 2, inside.height * (1 if stacked else NAME_SHARE))
        )
    _draw_head(image, head, card, seats)
    body = Rect(inside.left, head.bottom, inside.width, inside.bottom - head.bottom - padding // 4)
    for index, gauge in enumerate(card.gauges):
        if stacked:
            pitch = GAUGE_HEIGHT * unit
            place = Rect(body.left, body.top + index * pitch, body.width, pitch - padding / 2)
        else:
            pitch = (body.width + padding) / len(card.gauges)
            place = Rect(body.left + index * pitch, body.top, pitch - padding, body.height)
        _draw_gauge(image, place, gauge, colour)
    if card.out:
        image.set_alpha(OUT_OPACITY)
    return image


def _draw_head(image: Surface, place: Rect, card: Card, seats: Seats) -> None:
    height, colour = min(place.height, place.width // 6), seats.colour(card.seat)
    emblem = badge(card.seat, colour, round(height * 0.82))
    image.blit(emblem, emblem.get_rect(midleft=place.midleft))
    score = render_text(card.score, round(height * 0.78), WHITE, bold=True, max_width=place.width // 2)
    image.blit(score, score.get_rect(midright=place.midright))
    space = height // 5
    room, size = place.width - emblem.width - score.width - 2 * space, round(height * 0.56)
    name, ink = seats.name(card.seat), mixed(colour, WHITE, 0.35)
    if render_text(name, size, ink, bold=True).width > room:
        size = round(size * SMALLEST_NAME)
    label = render_text(name, size, ink, bold=True, max_width=room)
    image.blit(label, label.get_rect(midleft=(place.left + emblem.width + space, place.centery)))


def _draw_gauge(image: Surface, place: Rect, gauge: Gauge, colour: str) -> None:
    thickness = max(2, place.height // 6)
    line = Rect(place.topleft, (place.width, place.height - thickness))
    size = min(round(line.height * 0.7), place.width // 4)
    value = render_text(gauge.text, size, ALARM if gauge.alarm else WHITE, bold=True, max_width=place.width)
    image.blit(value, value.get_rect(midright=line.midright))
    label = render_text(gauge.label, round(size * 0.8), MIST, max_width=place.width - value.width - size // 4)
    image.blit(label, label.get_rect(midleft=line.midleft))
    if gauge.fill is not None:
        image.blit(rounded((place.width, thickness), thickness, NIGHT), line.bottomleft)
        if (filled := round(place.width * min(1.0, gauge.fill))) > 0:
            bar = rounded((filled, thickness), thickness, ALARM if gauge.alarm else colour)
            image.blit(bar, line.bottomleft)
