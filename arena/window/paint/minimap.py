"""The whole stage in small, with the camera's frame and a dot for each tag."""

import pygame
from pygame import Surface

from arena.engine.palette import EDGE, MIST, NIGHT, WHITE
from arena.engine.scene import Rect, Tag
from arena.window.paint import vector
from arena.window.paint.camera import View
from arena.window.paint.colours import Seats, faded, mixed
from arena.window.paint.layout import GAP, MINIMAP_SIZE, Layout
from arena.window.paint.panels import disc, rounded
from arena.window.paint.scenery import Scenery

DETAIL = 2  # it is drawn this much too large, so that thin lines survive
DOT_RADIUS = 3.5
CORNER = 6


class Minimap:
    def __init__(self, bounds: Rect, scenery: Scenery, seats: Seats) -> None:
        self._bounds = bounds
        self._scenery = scenery
        self._seats = seats
        self._image = Surface((0, 0))

    def draw(self, surface: Surface, layout: Layout, view: View, tags: list[Tag]) -> pygame.Rect:
        """It has the stage's whole width. Of a tall stage, it has the band that the camera is in."""
        unit, field, bounds = layout.unit, layout.field, self._bounds
        width, corner = round(min(MINIMAP_SIZE[0] * unit, field.width / 3)), round(CORNER * unit)
        scale = width / bounds.width
        if self._image.width != width:
            self._image = self._ground(width, scale)
        band = pygame.Rect(0, 0, width, min(self._image.height, MINIMAP_SIZE[1] * unit))
        band.centery = round(((field.centery - view.y) / view.scale - bounds.top) * scale)
        band.clamp_ip(self._image.get_rect())
        place = band.move_to(right=field.right - 2 * GAP * unit, bottom=field.bottom - 2 * GAP * unit)
        panel = place.inflate(corner, corner)
        surface.blit(rounded(panel.size, corner, NIGHT, EDGE), panel)
        surface.blit(self._image, place, band)
        small = View(scale, place.left - bounds.left * scale, place.top - band.top - bounds.top * scale)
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
        return panel

    def _ground(self, width: int, scale: float) -> Surface:
        bounds, fine = self._bounds, scale * DETAIL
        height = max(1, round(bounds.height * scale))
        large = Surface((width * DETAIL, height * DETAIL), depth=32)
        large.fill(mixed(NIGHT, "#000000", 0.5))
        self._scenery.draw_ground(large, View(fine, -bounds.left * fine, -bounds.top * fine))
        image = pygame.transform.smoothscale(large, (width, height))
        # Night scenery is too dim in small.
        image.blit(image.copy(), special_flags=pygame.BLEND_RGB_ADD)
        return image
