"""The stage: sky, stars and layers. Under a still camera it is drawn once."""

import math

import numpy as np
import pygame
from pygame import Surface

from arena.engine.scene import Layer, Path, Placed, Sprite, Stage
from arena.window.paint.brush import Brush, reach_of
from arena.window.paint.camera import Camera, View
from arena.window.paint.colours import Seats, solid
from arena.window.paint.glide import Glide
from arena.window.paint.layout import unit_of
from arena.window.paint.light import scatter
from arena.window.paint.outlines import outline_of
from arena.window.paint.sprites import MASTER_WIDTH, prepare_to_zoom

STARS = 260
STAR_LIGHTS = (0xFFFFFF, 0xB8CCFF, 0xFFE6C4)
_GRAIN_WIDTH = 64


class Scenery:
    def __init__(self, stage: Stage, seats: Seats) -> None:
        self._stage = stage
        self._seats = seats
        self._still = Glide(stage.bounds)
        self._layers = [_IndexedLayer(layer) for layer in stage.layers]
        self._backdrop = Surface((0, 0))
        self._backdrop_view: View | None = None

    def draw_still(self, surface: Surface, view: View) -> None:
        if self._renew_backdrop(surface.size, view):
            self._backdrop.set_clip(view.pixels(self._stage.bounds))
            for layer in self._layers:
                layer.draw(self._backdrop, view, self._seats, self._still)
        surface.blit(self._backdrop, (0, 0))

    def draw_moving(self, surface: Surface, view: View, camera: Camera) -> None:
        if self._renew_backdrop(surface.size, None) and surface.height > MASTER_WIDTH:
            for shape in (shape for layer in self._stage.layers for shape in layer.shapes):
                if isinstance(shape, Sprite):
                    prepare_to_zoom(shape.art, solid(self._seats.colour(shape.paint)))
        surface.blit(self._backdrop, (0, 0))
        for layer in self._layers:
            layer.draw(surface, camera.at_depth(view, layer.depth), self._seats, self._still)

    def draw_ground(self, surface: Surface, view: View) -> None:
        """The layers that the game is played on."""
        for layer in self._layers:
            if layer.depth == 1:
                layer.draw(surface, view, self._seats, self._still)

    def _renew_backdrop(self, size: tuple[int, int], view: View | None) -> bool:
        if (self._backdrop.size, self._backdrop_view) == (size, view):
            return False
        self._backdrop, self._backdrop_view = _sky(size, *self._stage.sky), view
        if self._stage.stars:
            _draw_stars(self._backdrop)
        return True


class _IndexedLayer:
    """Knows how far left and right each shape shows, to pass over those that are out of sight."""

    def __init__(self, layer: Layer) -> None:
        self.depth = layer.depth
        self._shapes = layer.shapes
        self._outlines = {}
        self._spans = np.tile((-np.inf, np.inf), (len(layer.shapes), 1))
        for index, shape in enumerate(layer.shapes):
            if isinstance(shape, Placed):
                self._spans[index] = shape.x - reach_of(shape), shape.x + reach_of(shape)
            elif isinstance(shape, Path) and shape.points:
                outline = self._outlines[index] = outline_of(shape.points)
                self._spans[index] = outline.real.min() - shape.width, outline.real.max() + shape.width

    def draw(self, surface: Surface, view: View, seats: Seats, glide: Glide) -> None:
        brush = Brush(surface, view, seats, glide)
        left, right = (self._spans * view.scale + view.x).T
        for index in np.flatnonzero((right >= 0) & (left <= surface.width)).tolist():
            shape = self._shapes[index]
            if isinstance(shape, Path) and shape.points:
                brush.path(shape, self._outlines[index])
            else:
                brush.draw(shape)


def _draw_stars(sky: Surface) -> None:
    unit = unit_of(sky.size)
    x, y, rank = np.random.default_rng(1).random((math.ceil(STARS * min(1.0, unit)), 3)).T
    radius, brightness = (0.8 + 1.1 * rank**6) * unit, (0.2 + 0.7 * rank**3) * min(1.0, 0.3 + unit)
    scatter(sky, x * sky.width, y * sky.height, radius, np.resize(STAR_LIGHTS, len(x)), brightness)


def _sky(size: tuple[int, int], top: str, bottom: str) -> Surface:
    """Dithered, because a dark gradient shows bands."""
    shades = np.linspace(pygame.Color(top)[:3], pygame.Color(bottom)[:3], size[1])
    grain = np.random.default_rng(0).random((_GRAIN_WIDTH, size[1], 1))
    strip, sky = Surface((_GRAIN_WIDTH, size[1]), depth=32), Surface(size, depth=32)
    pygame.surfarray.blit_array(strip, (shades + grain).astype(np.uint8))
    sky.fblits([(strip, (left, 0)) for left in range(0, size[0], _GRAIN_WIDTH)])
    return sky
