"""The whole stage in small, with the camera's frame and a dot for each tag."""

import pygame
from pygame import Surface

from arena.engine.palette import EDGE, MIST, NIGHT, WHITE
from arena.engine.scene import Rect, Tag
from arena.window.paint import vector
from arena.window.paint.camera import View, fitted
from arena.window.paint.colours import Seats, faded
from arena.window.paint.layout import GAP, MINIMAP_SIZE, Layout
from arena.window.paint.panels import disc, rounded
from arena.window.paint.scenery import Scenery

DETAIL = 3  # it is drawn this much too large, so that thin lines survive
DOT_RADIUS = 3.5
CORNER = 6


class Minimap:
    def __init__(self, bounds: Rect, scenery: Scenery, seats: Seats) -> None:
        self._bounds = bounds
        self._scenery = scenery
        self._seats = seats
        self._image = Surface((0, 0))

    def draw(self, surface: Surface, layout: Layout, view: View, tags: list[Tag]) -> None:
        unit, field = layout.unit, layout.field
        room = pygame.Rect(0, 0, MINIMAP_SIZE[0] * unit, MINIMAP_SIZE[1] * unit)
        place = fitted(self._bounds, room).pixels(self._bounds)
        if not place:
            return
        place.bottomright = round(field.right - 2 * GAP * unit), round(field.bottom - 2 * GAP * unit)
        corner = round(CORNER * unit)
        if self._image.size != place.size:
            self._image = self._ground(place.size)
        surface.blit(
            rounded(place.inflate(corner, corner).size, corner, NIGHT, EDGE), place.inflate(corner, corner)
        )
        surface.blit(self._image, place)
        small = fitted(self._bounds, place)
        seen = Rect(
            (field.left - view.x) / view.scale,
            (field.top - view.y) / view.scale,
            field.width / view.scale,
            field.height / view.scale,
        )
        if frame := small.pixels(seen).clip(place):
            surface.blit(rounded(frame.size, corner // 2, faded(WHITE, 0.08), MIST), frame)
        for tag in tags:
            x = min(max(tag.x * small.scale + small.x, place.left), place.right)
            y = min(max(tag.y * small.scale + small.y, place.top), place.bottom)
            paint, radius = (tag.paint, DOT_RADIUS / 2) if tag.seat is None else (tag.seat, DOT_RADIUS)
            vector.centred(surface, disc(radius * unit, self._seats.colour(paint)), x, y)

    def _ground(self, size: tuple[int, int]) -> Surface:
        large = Surface((size[0] * DETAIL, size[1] * DETAIL), depth=32)
        large.fill(NIGHT)
        self._scenery.draw_ground(large, fitted(self._bounds, large.get_rect()))
        return pygame.transform.smoothscale(large, size)
