"""One channel's frames, as a moving picture."""

import math

from pygame import Surface

from arena.engine.scene import Placed, Scene, Tag
from arena.link import Frame, Opening
from arena.window.paint.brush import Brush
from arena.window.paint.bursts import Bursts
from arena.window.paint.camera import Camera, View, fitted
from arena.window.paint.colours import Seats, mixed
from arena.window.paint.glide import Glide
from arena.window.paint.hud import Hud
from arena.window.paint.layout import unit_of
from arena.window.paint.minimap import Minimap
from arena.window.paint.scenery import Scenery
from arena.window.paint.tags import Tags
from arena.window.paint.trails import Trails
from arena.window.paint.vector import scratch

MIN_SIDE = 8  # pixels; anything smaller shows only the sky
MIN_HUD_UNIT = 0.25
MAX_HEAD_START = 0.04  # seconds; more than a frame
SHAKE_PIXELS = 9  # on a 1280x720 screen
SHAKE_SECONDS = 0.4
SHAKE_RATES = (71, 53)  # radians a second, across and down


class Picture:
    """`now` is in seconds, on any one clock. `calm` is for reduced motion."""

    def __init__(self, opening: Opening, *, hud: bool = True, calm: bool = False) -> None:
        self._stage = stage = opening.stage
        self._with_hud = hud
        self._calm = calm
        self._seats = seats = Seats(opening.players)
        self._scene = Scene(shapes=[], cards=[])
        self._tags: list[Tag] = []
        self._has_camera = False
        self._trails_at = 0  # they lie under the first shape that leaves one
        self._drawn_at = -math.inf
        self._shake = (0.0, 0.0)  # how hard, and since when
        self._glide = Glide(stage.bounds)
        self._camera = Camera(stage.bounds)
        self._scenery = Scenery(stage, seats)
        self._trails = Trails(seats, mixed(*stage.sky, 0.5))
        self._bursts = Bursts(calm)
        self._labels = Tags(seats, self._glide, names=hud)
        self._minimap = Minimap(stage.bounds, self._scenery, seats)
        self._hud = Hud(seats, calm)

    def show(self, frame: Frame, now: float) -> None:
        self._scene = scene = frame.scene
        self._tags = [shape for shape in scene.shapes if isinstance(shape, Tag)]
        self._has_camera |= scene.camera is not None
        trailing = (at for at, shape in enumerate(scene.shapes) if isinstance(shape, Placed) and shape.trail)
        self._trails_at = next(trailing, self._trails_at)
        # It came after the last drawing. Gliding only from now, it would not move until the one after next.
        came = self._drawn_at if 0 <= now - self._drawn_at < MAX_HEAD_START else now
        self._trails.extend(self._glide.aim(scene, came, frame.seconds), came, frame.seconds)
        self._bursts.add([(cue, self._seats.colour(cue.paint)) for cue in frame.cues if cue.burst], now)
        shake = max((cue.shake for cue in frame.cues), default=0.0)
        if shake > self._shaking(now) and not self._calm:
            self._shake = (min(1.0, shake), now)
        self._hud.show(frame, now)

    def draw(self, surface: Surface, now: float) -> None:
        """Fills the whole surface."""
        if min(surface.size) < MIN_SIDE:
            surface.fill(self._stage.sky[0])
            return
        scratch(surface, surface.get_rect())  # made ready before the first explosion needs it
        bounds, unit, layout = self._stage.bounds, unit_of(surface.size), None
        if self._with_hud and unit >= MIN_HUD_UNIT:
            layout = self._hud.layout(
                surface.size, None if self._has_camera else bounds.width / bounds.height
            )
        field = layout.field if layout else surface.get_rect()

        if self._has_camera:
            view = self._camera.follow(self._scene.camera or bounds, field, now)
            self._scenery.draw_moving(surface, view, self._camera)
        else:
            view = fitted(bounds, field)
            self._scenery.draw_still(surface, view)
            field = view.pixels(bounds)
            surface.set_clip(field)
        self._draw_world(surface, view, now)
        if reach := self._shaking(now) * SHAKE_PIXELS * unit:
            surface.scroll(*(round(reach * math.sin(now * rate)) for rate in SHAKE_RATES))
        surface.set_clip(None)
        taken = []
        if layout and self._stage.minimap:
            taken.append(self._minimap.draw(surface, layout, view, self._tags))
        self._labels.draw(surface, self._tags, view, field, layout, taken, now)
        if layout:
            self._hud.draw(surface, layout, now)

    def _draw_world(self, surface: Surface, view: View, now: float) -> None:
        self._drawn_at = now
        self._glide.seek(now)
        brush, shapes = Brush(surface, view, self._seats, self._glide), self._scene.shapes
        for shape in shapes[: self._trails_at]:
            brush.draw(shape)
        self._trails.draw(surface, view, now)
        for shape in shapes[self._trails_at :]:
            brush.draw(shape)
        self._bursts.draw(surface, view, now)

    def _shaking(self, now: float) -> float:
        strength, since = self._shake
        return strength * min(1.0, max(0.0, 1 - (now - since) / SHAKE_SECONDS)) ** 2
