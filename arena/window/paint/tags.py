"""Labels over the players, which step aside for each other, and markers for those who are off screen."""

import math
from itertools import chain

import pygame
from pygame import Rect, Surface, Vector2

from arena.engine.palette import NIGHT, WHITE
from arena.engine.scene import Tag
from arena.window.paint import vector
from arena.window.paint.cache import cached
from arena.window.paint.camera import View
from arena.window.paint.colours import Seats, faded, mixed
from arena.window.paint.glide import Glide
from arena.window.paint.layout import GAP, Layout, unit_of
from arena.window.paint.panels import badge, pointer, rounded
from arena.window.text import render_text

HEIGHT = 28  # on a 1280x720 screen
MIN_HEIGHT = 12
MAX_SEATS = 24  # people first
MAX_LABELS = 96
MAX_STEPPING = 64  # any more stay where they are
NAME_WIDTH = 5.6  # in heights
SPEECH_WIDTH = 11
CROWDS = (3, 5)  # this many tags in one spot make a bot's name, and a person's, give way to its badge
CROWD_SECONDS = 1.0  # and come back only after this, so that they do not flicker
EASE_SECONDS = 0.07
POINTER_DEGREES = 6
SHADE = faded(NIGHT, 0.7)

# Where a label may step to, in heights, nearest first. Below it is the player, so that comes late.
_STEPS = sorted(
    (Vector2(across, -up) * 0.56 for across in range(-10, 11) for up in range(-8, 9)),
    key=lambda step: math.hypot(step.x, step.y * (1.2 if step.y < 0 else 3)),
)

Key = tuple[int | None, int | None]  # a tag's seat and key


class Tags:
    def __init__(self, seats: Seats, glide: Glide, *, names: bool) -> None:
        self._seats = seats
        self._glide = glide
        self._names = names
        self._offsets: dict[Key, tuple[Vector2, Vector2]] = {}  # where each is heading, and where it is
        self._crowded_at: dict[int, float] = {}
        self._drawn_at = 0.0

    def draw(
        self,
        surface: Surface,
        tags: list[Tag],
        view: View,
        field: Rect,
        layout: Layout | None,
        taken: list[Rect],
        now: float,
    ) -> None:
        """Keeps to the field, and off the places that are `taken`."""
        height = max(MIN_HEIGHT, round(HEIGHT * (layout.unit if layout else unit_of(surface.size))))
        seated = [tag for tag in tags if tag.seat is not None]
        seated.sort(key=lambda tag: not self._seats.is_person(tag.seat))
        labels = [tag for tag in tags if tag.seat is None and self._names]
        tags = seated[:MAX_SEATS] + labels[:MAX_LABELS]
        poses = map(self._glide.pose, tags)
        points = [(round(x * view.scale + view.x), round(y * view.scale + view.y)) for x, y, _ in poses]
        self._notice_crowds(tags, points, height, now)
        ease = 1 - math.exp(-max(0.0, now - self._drawn_at) / EASE_SECONDS)
        earlier, self._offsets, self._drawn_at = self._offsets, {}, now
        margins = field.inflate(2 * height, 2 * height).clip(surface.get_rect())
        if layout:  # cards are drawn over tags
            margins = margins.clip(layout.field.inflate(2 * GAP * layout.unit, 2 * GAP * layout.unit))
        pieces = [Rect(x - height // 2, y + 1, height, height) for x, y in points[: len(seated)]]
        labelled = []
        for tag, point in zip(tags, points, strict=True):
            seen = field.inflate(height, 2 * height).collidepoint(point)
            image = self._image(tag, height, named=seen and self._is_named(tag, now))
            room = margins if seen else field.inflate(-2 * height, -2 * height)
            wanted = image.get_rect(midbottom=point).clamp(room)
            key = tag.seat, tag.key
            last_goal, last_offset = earlier.get(key, (Vector2(), None))
            taken.append(_clear_of(taken, pieces, wanted, room, height, last_goal))
            goal = Vector2(taken[-1].topleft) - wanted.topleft
            offset = goal if last_offset is None else last_offset.lerp(goal, ease)
            if key != (None, None):
                self._offsets[key] = goal, offset
            place = wanted.move(round(offset.x), round(offset.y))
            labelled.append((image, place))
            colour = self._seats.colour(tag.paint if tag.seat is None else tag.seat)
            if not seen:
                taken.append(_point(surface, place, point, colour))
            elif offset.length() > height:
                pygame.draw.aaline(surface, colour, Rect(point, (1, 1)).clamp(place).topleft, point)
        surface.fblits(labelled)

    def _notice_crowds(self, tags: list[Tag], points: list[tuple[int, int]], height: int, now: float) -> None:
        spots = [Rect(point, (NAME_WIDTH * height, 1.5 * height)) for point in points]
        for tag, spot in zip(tags, spots, strict=True):
            if (
                tag.seat is not None
                and len(spot.collidelistall(spots)) >= CROWDS[self._seats.is_person(tag.seat)]
            ):
                self._crowded_at[tag.seat] = now

    def _is_named(self, tag: Tag, now: float) -> bool:
        crowded = tag.seat in self._crowded_at and now - self._crowded_at[tag.seat] < CROWD_SECONDS
        return self._names and not crowded

    def _image(self, tag: Tag, height: int, *, named: bool) -> Surface:
        if tag.seat is None:
            return _label(tag.text, self._seats.colour(tag.paint), height)
        name, speech = (self._seats.name(tag.seat), tag.text) if named else ("", "")
        return _nameplate(self._seats.badge(tag.seat), self._seats.colour(tag.seat), name, speech, height)


def _clear_of(
    taken: list[Rect], pieces: list[Rect], wanted: Rect, room: Rect, height: int, habit: Vector2
) -> Rect:
    """The wanted place, or else the one that it has stepped to before, or else the nearest free one."""
    if len(taken) > MAX_STEPPING or wanted.collidelist(taken) < 0:
        return wanted
    fresh = (wanted.move(step.x * height, step.y * height) for step in _STEPS)
    slack = height // 3  # a new place has some to spare, so that the next wobble does not move it again
    nearer = wanted.move(habit.move_towards((0, 0), slack / 2))
    choices = chain(
        [(nearer, slack // 2), (wanted.move(habit), -slack // 2)], ((place, slack // 2) for place in fresh)
    )
    free = (place for place, spare in choices if place.inflate(spare, spare).collidelist(taken) < 0)
    return next((place for place in free if room.contains(place) and place.collidelist(pieces) < 0), wanted)


def _point(surface: Surface, label: Rect, goal: tuple[int, int], colour: str) -> Rect:
    degrees = round((Vector2(goal) - label.center).as_polar()[1] / POINTER_DEGREES) * POINTER_DEGREES
    way, arrow = Vector2(1, 0).rotate(degrees), pointer(label.height, colour, degrees)
    middle = label.centerx + way.x * (label.width + label.height) / 2, label.centery + way.y * label.height
    return surface.blit(arrow, arrow.get_rect(center=middle))


@cached(megabytes=4)
def _label(text: str, colour: str, height: int) -> Surface:
    words = render_text(text, round(height * 0.7), colour, bold=True, max_width=SPEECH_WIDTH * height)
    image = rounded((words.width + height * 2 // 3, height), height, SHADE).copy()
    vector.centred(image, words, image.width / 2, height / 2)
    return image


@cached(megabytes=8)
def _nameplate(number: int, colour: str, name: str, speech: str, height: int) -> Surface:
    emblem = badge(number, colour, height)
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
