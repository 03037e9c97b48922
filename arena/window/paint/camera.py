"""From a game's units to pixels."""

import math
from typing import NamedTuple

import pygame

from arena.engine.scene import Rect

EASE_SECONDS = 0.3
GRID_SCALE = 12  # from this many pixels a unit, a fitted stage has a whole number, so that tiles meet


class View(NamedTuple):
    scale: float
    x: float  # the pixel at which the game's origin is
    y: float
    moving: bool = False

    def pixels(self, rect: Rect) -> pygame.Rect:
        left, top = round(rect.left * self.scale + self.x), round(rect.top * self.scale + self.y)
        return pygame.Rect(left, top, round(rect.width * self.scale), round(rect.height * self.scale))


def fitted(bounds: Rect, room: pygame.Rect) -> View:
    """The whole stage, in the middle of the room."""
    scale = min(room.width / bounds.width, room.height / bounds.height)
    if scale >= GRID_SCALE:
        scale = math.floor(scale)
    x, y = _middle(bounds)
    return View(scale, round(room.centerx - x * scale), round(room.centery - y * scale))


class Camera:
    """Eases towards what a scene wants in view, and shows as little as it can beyond the stage."""

    def __init__(self, bounds: Rect) -> None:
        self._bounds = bounds
        self._shot: list[float] = []  # the middle's x and y, the width and the height
        self._moved_at = 0.0
        self._travel = 0.0  # from the middle of the stage

    def follow(self, wanted: Rect, room: pygame.Rect, now: float) -> View:
        goal = [*_middle(wanted), wanted.width, wanted.height]
        share = 1 - math.exp(-max(0.0, now - self._moved_at) / EASE_SECONDS)
        self._shot = [old + (new - old) * share for old, new in zip(self._shot or goal, goal, strict=True)]
        self._moved_at = now
        x, y, width, height = self._shot
        scale = min(room.width / width, room.height / height)
        bounds, half_width, half_height = self._bounds, room.width / scale / 2, room.height / scale / 2
        # Slide back over the stage, but never so far that the shot leaves the view.
        x = _within(
            x, bounds.left + half_width, bounds.left + bounds.width - half_width, half_width - width / 2
        )
        floor = bounds.top + bounds.height - half_height
        y = _within(y, min(floor, bounds.top + half_height), floor, half_height - height / 2)
        self._travel = x - _middle(bounds)[0]
        return View(scale, room.centerx - x * scale, room.centery - y * scale, moving=True)

    def at_depth(self, view: View, depth: float) -> View:
        return view._replace(x=view.x + self._travel * (1 - depth) * view.scale)


def _middle(rect: Rect) -> tuple[float, float]:
    return rect.left + rect.width / 2, rect.top + rect.height / 2


def _within(value: float, low: float, high: float, slack: float) -> float:
    ideal = min(max(value, low), high) if low <= high else (low + high) / 2
    return min(max(ideal, value - slack), value + slack)
