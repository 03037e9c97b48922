"""One seat's card: badge, name and score, over its gauges."""

from pygame import BLEND_RGBA_MULT, Rect, Surface

from arena.engine.palette import ALARM, EDGE, MIST, NIGHT, PANEL, WHITE
from arena.engine.scene import Card, Gauge
from arena.window.paint.colours import OPAQUE, Seats, faded, mixed
from arena.window.paint.layout import GAUGE_HEIGHT, MAX_GAUGES, NAME_HEIGHT
from arena.window.paint.panels import badge, fitted_text, rounded

CORNER = 9
PADDING = 8
OUT_OPACITY = 140
NAME_SHARES = (0.5, 0.46, 0.4)  # of the height at most, over one, two and three gauges
LOWEST_ROW = 18  # with less for each, gauges stand side by side
NARROW = 3.6  # in a place less than this many times as wide as high, the label goes above the value


def plate(size: tuple[int, int], unit: float, tint: str = PANEL) -> Surface:
    return rounded(size, round(CORNER * unit), faded(mixed(PANEL, tint, 0.1), 0.9), mixed(EDGE, tint, 0.4))


def card_image(card: Card, size: tuple[int, int], unit: float, seats: Seats) -> Surface:
    colour = seats.colour(card.seat)
    image = plate(size, unit, PANEL if card.out else colour).copy()
    padding, count = round(PADDING * unit), len(card.gauges)
    inside = image.get_rect().inflate(-2 * padding, -padding)
    head = inside.copy()
    if count:
        head.height = round(
            min((NAME_HEIGHT - PADDING) * unit, inside.height * NAME_SHARES[min(count, MAX_GAUGES) - 1])
        )
    _draw_head(image, head, card, seats)
    body = Rect(inside.left, head.bottom, inside.width, inside.bottom - head.bottom - padding // 2)
    for index, gauge in enumerate(card.gauges):
        if body.height >= count * LOWEST_ROW * unit:
            pitch = min(GAUGE_HEIGHT * unit, body.height / count)
            place = Rect(body.left, body.top + index * pitch, body.width, pitch)
        else:
            pitch = (body.width + padding) / count
            place = Rect(body.left + index * pitch, body.top, pitch - padding, body.height)
        _draw_gauge(image, place, gauge, colour, in_a_row=place.width < body.width)
    if card.out:  # `set_alpha` would slow every blit of it
        image.fill((OPAQUE, OPAQUE, OPAQUE, OUT_OPACITY), special_flags=BLEND_RGBA_MULT)
    return image


def _draw_head(image: Surface, place: Rect, card: Card, seats: Seats) -> None:
    height, colour = min(place.height, place.width // 6), seats.colour(card.seat)
    emblem = badge(card.seat, colour, round(height * 0.82))
    image.blit(emblem, emblem.get_rect(midleft=place.midleft))
    score = fitted_text(card.score, height * 0.8, WHITE, place.width // 2)
    image.blit(score, score.get_rect(midright=place.midright))
    space = height // 5
    room = place.width - emblem.width - score.width - 2 * space
    label = fitted_text(seats.name(card.seat), height * 0.6, mixed(colour, WHITE, 0.35), room)
    image.blit(label, label.get_rect(midleft=(place.left + emblem.width + space, place.centery)))


def _draw_gauge(image: Surface, place: Rect, gauge: Gauge, colour: str, *, in_a_row: bool) -> None:
    thickness = max(2, place.height // 7)
    line = Rect(place.topleft, (place.width, place.height - thickness))
    ink = ALARM if gauge.alarm else WHITE
    if place.width < NARROW * place.height:
        size = round(line.height * 0.48)
        label = fitted_text(gauge.label, size * 0.76, MIST, place.width)
        value = fitted_text(gauge.text, size, ink, place.width)
        image.blit(label, label.get_rect(midleft=(line.left, line.top + line.height // 5)))
        image.blit(value, value.get_rect(midleft=(line.left, line.top + line.height * 2 // 3)))
    else:
        size = round(min(line.height * 0.74, place.width / 7))
        value = fitted_text(gauge.text, size, ink, place.width * 2 // 3)
        label = fitted_text(gauge.label, size * 0.8, MIST, place.width - value.width - size // 4)
        # Set against the next gauge, a value would read as that one's.
        right = min(line.right, line.left + label.width + size // 2 + value.width) if in_a_row else line.right
        image.blit(value, value.get_rect(midright=(right, line.centery)))
        image.blit(label, label.get_rect(midleft=line.midleft))
    if gauge.fill is not None:
        image.blit(rounded((place.width, thickness), thickness, NIGHT), line.bottomleft)
        if (filled := round(place.width * min(1.0, gauge.fill))) > 0:
            bar = rounded((filled, thickness), thickness, ALARM if gauge.alarm else colour)
            image.blit(bar, line.bottomleft)
