"""One seat's card: face, name and score, over its gauges."""

from pygame import BLEND_RGBA_MULT, Rect, Surface

from arena.engine.palette import ALARM, EDGE, MIST, NIGHT, PANEL, WHITE
from arena.engine.scene import Card, Gauge
from arena.window.paint.colours import OPAQUE, Seats, faded, mixed
from arena.window.paint.layout import GAUGE_HEIGHT, MAX_GAUGES, NAME_HEIGHT, Layout
from arena.window.paint.panels import fitted_text, portrait, rounded

CORNER = 9
PADDING = 8
OUT_OPACITY = 140
NAME_SHARES = (0.5, 0.46, 0.4)  # of the height at most, over one, two and three gauges
LOWEST_ROW = 18  # with less for each, gauges stand side by side
ONE_LINE = 3.4  # a brief card less than this many times as wide as high has the score under the name
BAR = 5
NARROW = 3.6  # in a place less than this many times as wide as high, the label goes above the value


def plate(size: tuple[int, int], unit: float, tint: str = PANEL) -> Surface:
    return rounded(size, round(CORNER * unit), faded(mixed(PANEL, tint, 0.1), 0.9), mixed(EDGE, tint, 0.4))


def card_image(card: Card, size: tuple[int, int], layout: Layout, seats: Seats) -> Surface:
    image = plate(size, layout.unit, PANEL if card.out else seats.colour(card.seat)).copy()
    (_draw_brief if layout.brief or not card.gauges else _draw_full)(image, card, layout.unit, seats)
    if card.out:  # `set_alpha` would slow every blit of it
        image.fill((OPAQUE, OPAQUE, OPAQUE, OUT_OPACITY), special_flags=BLEND_RGBA_MULT)
    return image


def _draw_brief(image: Surface, card: Card, unit: float, seats: Seats) -> None:
    padding, thickness = round(PADDING * unit / 2), max(2, round(BAR * unit))
    place = image.get_rect().inflate(-2 * padding, -2 * padding)
    place.height = min(place.height, round(NAME_HEIGHT * unit))
    place.centery = image.height // 2
    place = _draw_face(image, place, min(place.height, place.width * 3 // 10), card, seats)
    place.width -= padding
    if bars := [gauge for gauge in card.gauges if gauge.fill is not None]:
        place.height -= thickness + 1
        pitch = (place.width + padding) / len(bars)
        for index, gauge in enumerate(bars):
            bar = Rect(place.left + index * pitch, place.bottom, pitch - padding, thickness)
            _draw_bar(image, bar, gauge, seats.colour(card.seat))
    if card.score and image.width < ONE_LINE * image.height:
        line = place.move_to(height=place.height // 2)
        _draw_name(image, line, line.height * 0.9, card, seats)
        score = fitted_text(card.score, line.height * 0.9, WHITE, place.width)
        image.blit(score, score.get_rect(midleft=(line.left, line.centery + line.height)))
    else:
        _draw_name_and_score(image, place, min(place.height * 1.1, place.width / 4), card, seats)


def _draw_full(image: Surface, card: Card, unit: float, seats: Seats) -> None:
    padding, count = round(PADDING * unit), len(card.gauges)
    inside = image.get_rect().inflate(-2 * padding, -padding)
    share = NAME_SHARES[min(count, MAX_GAUGES) - 1]
    head = inside.move_to(height=round(min((NAME_HEIGHT - PADDING) * unit, inside.height * share)))
    words = _draw_face(image, head, min(head.height + padding // 4, head.width // 5), card, seats)
    _draw_name_and_score(image, words, min(head.height, head.width // 6), card, seats)
    body = Rect(inside.left, head.bottom, inside.width, inside.bottom - head.bottom - padding // 2)
    for index, gauge in enumerate(card.gauges):
        if body.height >= count * LOWEST_ROW * unit:
            pitch = min(GAUGE_HEIGHT * unit, body.height / count)
            place = Rect(body.left, body.top + index * pitch, body.width, pitch)
        else:
            pitch = (body.width + padding) / count
            place = Rect(body.left + index * pitch, body.top, pitch - padding, body.height)
        _draw_gauge(image, place, gauge, seats.colour(card.seat), in_a_row=place.width < body.width)


def _draw_face(image: Surface, place: Rect, size: int, card: Card, seats: Seats) -> Rect:
    """Returns what is left of the place."""
    face = portrait(seats.face(card.seat), seats.badge(card.seat), seats.colour(card.seat), size)
    image.blit(face, face.get_rect(midleft=place.midleft))
    taken = size + size // 8
    return Rect(place.left + taken, place.top, place.width - taken, place.height)


def _draw_name_and_score(image: Surface, place: Rect, height: float, card: Card, seats: Seats) -> None:
    score = fitted_text(card.score, height * 0.8, WHITE, place.width // 2)
    image.blit(score, score.get_rect(midright=place.midright))
    _draw_name(
        image, place.move_to(width=place.width - score.width - height // 5), height * 0.62, card, seats
    )


def _draw_name(image: Surface, place: Rect, size: float, card: Card, seats: Seats) -> None:
    name = fitted_text(seats.name(card.seat), size, mixed(seats.colour(card.seat), WHITE, 0.35), place.width)
    image.blit(name, name.get_rect(midleft=place.midleft))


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
    _draw_bar(image, Rect(line.bottomleft, (place.width, thickness)), gauge, colour)


def _draw_bar(image: Surface, place: Rect, gauge: Gauge, colour: str) -> None:
    if gauge.fill is not None:
        image.blit(rounded(place.size, place.height, NIGHT), place)
        if (filled := round(place.width * min(1.0, gauge.fill))) > 0:
            image.blit(rounded((filled, place.height), place.height, ALARM if gauge.alarm else colour), place)
