"""Labels over the players, which step aside for each other, and markers for those who are off screen."""

import math

import pygame
from pygame import Rect, Surface

from arena.engine.palette import NIGHT, WHITE
from arena.engine.scene import Tag
from arena.window.paint import vector
from arena.window.paint.cache import cached
from arena.window.paint.camera import View
from arena.window.paint.colours import Seats, faded, mixed
from arena.window.paint.glide import Glide
from arena.window.paint.panels import badge, pointer, rounded
from arena.window.text import render_text

HEIGHT = 22  # on a 1280x720 screen
MIN_HEIGHT = 12
MAX_SEATS = 24  # people first
MAX_NAMED = 12  # in a larger crowd, only people have their names
NAME_WIDTH = 5.5  # in heights
SPEECH_WIDTH = 11
MAX_LIFT = 3
EASE_SECONDS = 0.08
POINTER_DEGREES = 6
SHADE = faded(NIGHT, 0.62)


class Tags:
    def __init__(self, seats: Seats, glide: Glide, *, names: bool) -> None:
        self._seats = seats
        self._glide = glide
        self._names = names
        self._lifts: dict[tuple[int | None, int | None], float] = {}
        self._drawn_at = 0.0

    def draw(
        self, surface: Surface, tags: list[Tag], view: View, field: Rect, unit: float, now: float
    ) -> None:
        height = max(MIN_HEIGHT, round(HEIGHT * unit))
        seated = [tag for tag in tags if tag.seat is not None]
        seated.sort(key=lambda tag: not self._seats.is_person(tag.seat))
        labels = [tag for tag in tags if tag.seat is None and self._names]
        ease = 1 - math.exp(-max(0.0, now - self._drawn_at) / EASE_SECONDS)
        earlier, self._lifts, self._drawn_at = self._lifts, {}, now
        taken: list[Rect] = []
        for tag in labels + seated[:MAX_SEATS]:
            x, y, _ = self._glide.pose(tag)
            x, y = x * view.scale + view.x, y * view.scale + view.y
            if not field.inflate(height, 2 * height).collidepoint(x, y):
                self._draw_marker(surface, tag, (x, y), field, height, taken)
                continue
            named = self._names and (len(seated) <= MAX_NAMED or self._seats.is_person(tag.seat))
            image = self._image(tag, height, named)
            wanted = image.get_rect(midbottom=(round(x), round(y) - height // 8)).clamp(field)
            place = _clear_of(taken, wanted, field, (0, -1), MAX_LIFT * height)
            taken.append(place)
            key, lift = (tag.seat, tag.key), float(place.top - wanted.top)
            if key != (None, None):
                last = earlier.get(key, lift)
                lift = self._lifts[key] = last + (lift - last) * ease
            surface.blit(image, wanted.move(0, round(lift)))

    def _image(self, tag: Tag, height: int, named: bool) -> Surface:
        if tag.seat is None:
            return _label(tag.text, self._seats.colour(tag.paint), height)
        name, speech = (self._seats.name(tag.seat), tag.text) if named else ("", "")
        return _nameplate(tag.seat, self._seats.colour(tag.seat), name, speech, height)

    def _draw_marker(
        self,
        surface: Surface,
        tag: Tag,
        goal: tuple[float, float],
        field: Rect,
        height: int,
        taken: list[Rect],
    ) -> None:
        image, room = self._image(tag, height, named=False), field.inflate(-2 * height, -2 * height)
        wanted = image.get_rect(center=goal).clamp(room)
        at_side = not room.left < goal[0] < room.right
        place = _clear_of(taken, wanted, room, (0, -1) if at_side else (1, 0), 2 * MAX_LIFT * height)
        taken.append(place)
        surface.blit(image, place)
        way = pygame.Vector2(goal) - wanted.center
        degrees = round(way.as_polar()[1] / POINTER_DEGREES) * POINTER_DEGREES
        tip = pygame.Vector2(1, 0).rotate(degrees).elementwise() * (place.width + height, 2 * height) / 2
        colour = self._seats.colour(tag.paint if tag.seat is None else tag.seat)
        vector.centred(
            surface, pointer(height, colour, degrees), place.centerx + tip.x, place.centery + tip.y
        )


def _clear_of(taken: list[Rect], wanted: Rect, room: Rect, way: tuple[int, int], limit: int) -> Rect:
    """The nearest free place one way, or else the other way, or else the one that was wanted."""
    for dx, dy in (way, (-way[0], -way[1])):
        place = wanted.copy()
        while (hit := place.collidelist(taken)) >= 0:
            other = taken[hit]
            place.x = (place.x, other.right + 1, other.left - place.width - 1)[dx]
            place.y = (place.y, other.bottom + 1, other.top - place.height - 1)[dy]
        if room.contains(place) and math.dist(place.topleft, wanted.topleft) <= limit:
            return place
    return wanted


@cached(megabytes=4)
def _label(text: str, colour: str, height: int) -> Surface:
    words = render_text(text, round(height * 0.7), colour, bold=True, max_width=SPEECH_WIDTH * height)
    image = rounded((words.width + height * 2 // 3, height), height, SHADE).copy()
    vector.centred(image, words, image.width / 2, height / 2)
    return image


@cached(megabytes=8)
def _nameplate(seat: int, colour: str, name: str, speech: str, height: int) -> Surface:
    emblem = badge(seat, colour, height)
    if not name:
        return emblem
    size, space = round(height * 0.64), height // 5
    words = render_text(
        name, size, mixed(colour, WHITE, 0.4), bold=True, max_width=round(NAME_WIDTH * height)
    )
    plate = rounded((height + words.width + 3 * space, height), height, SHADE).copy()
    plate.blit(emblem, (0, 0))
    plate.blit(words, words.get_rect(midleft=(height + space, height // 2)))
    if not speech:
        return plate
    words = render_text(speech, size, NIGHT, bold=True, max_width=SPEECH_WIDTH * height)
    bubble = rounded((words.width + 4 * space, height + space), 2 * space, WHITE)
    image = Surface((max(plate.width, bubble.width), bubble.height + 2 * space + height), pygame.SRCALPHA)
    middle = image.width / 2
    vector.centred(image, pointer(height, WHITE, 90), middle, bubble.height - space / 2)
    vector.centred(image, bubble, middle, bubble.height / 2)
    vector.centred(image, words, middle, bubble.height / 2)
    vector.centred(image, plate, middle, image.height - height / 2)
    return image
