"""Drawing in the page's units, sharp at any size of window."""

from functools import lru_cache
from math import inf
from weakref import WeakKeyDictionary

import pygame

from arena.engine.palette import EDGE, MIST, NIGHT, PANEL, WHITE
from arena.link import PlayerInfo
from arena.window.paint import Picture, art, halo, portrait, rounded
from arena.window.paint.panels import fitted_text
from arena.window.text import render_text
from arena.window.ui import textures
from arena.window.ui.focus import Point
from arena.window.ui.layout import PAGE, Box, split_y

RADIUS = 10
PANEL_RADIUS = 16
GLOW_REACH = 18
LINE_SPACING = 1.35
THUMBNAIL_SECONDS = 0.2
BAND_HEIGHT = 104

_thumbnails: WeakKeyDictionary[Picture, tuple[pygame.Surface, float]] = WeakKeyDictionary()


class Canvas:
    def __init__(self, surface: pygame.Surface, now: float) -> None:
        self.surface = surface
        self.now = now
        self.scale = min(surface.width / PAGE.width, surface.height / PAGE.height)
        self._left = (surface.width - PAGE.width * self.scale) / 2
        self._top = (surface.height - PAGE.height * self.scale) / 2
        self.clear = self.window  # where notices may go

    @property
    def window(self) -> Box:
        """The whole window, which overhangs the page unless it has the same shape."""
        return Box(
            self.from_pixel((0, 0)), (self.surface.width / self.scale, self.surface.height / self.scale)
        )

    @property
    def above_band(self) -> Box:
        return split_y(self.window, -BAND_HEIGHT, 0)[0]

    def from_pixel(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def to_pixel(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def area(self, box: Box) -> pygame.Rect:
        return pygame.Rect(self.to_pixel(box.topleft), (self.pixels(box.width), self.pixels(box.height)))

    def place(self, image: pygame.Surface, at: Point, anchor: str = "center") -> Box:
        rect = self.surface.blit(image, image.get_rect(**{anchor: self.to_pixel(at)}))
        return Box(self.from_pixel(rect.topleft), (rect.width / self.scale, rect.height / self.scale))

    def backdrop(self, accent: str) -> None:
        self.surface.blit(textures.backdrop(self.surface.size, accent))

    def dim(self, brightness: float = 0.35) -> None:
        self.surface.blit(textures.shade(self.surface.size, brightness), special_flags=pygame.BLEND_RGB_MULT)

    def fill(self, box: Box, colour: str, edge: str | None = None, radius: float = RADIUS) -> None:
        area = self.area(box)
        self.surface.blit(
            rounded(area.size, min(self.pixels(radius), min(area.size) // 2), colour, edge), area
        )

    def panel(self, box: Box, title: str = "") -> None:
        self.fill(box, PANEL, EDGE, PANEL_RADIUS)
        if title:
            self.caption(title, (box.left + 18, box.top + 26))

    def band(self) -> Box:
        """Across the foot of the window."""
        band = split_y(self.window, -BAND_HEIGHT, 0)[1]
        self.surface.fill(PANEL, self.area(band.inflate(2, 0).move_to(height=BAND_HEIGHT + 2)))
        self.surface.fill(EDGE, self.area(band.move_to(height=2)))
        return band

    def nothing(self, box: Box, icon: str, title: str, advice: str, colour: str = MIST) -> None:
        """In place of a list that is empty."""
        self.icon(icon, (box.centerx, box.centery - 56), 64, MIST)
        self.text(title, (box.centerx, box.centery + 8), 24, bold=True, anchor="center")
        self.text(advice, (box.centerx, box.centery + 44), 17, colour, anchor="center", width=box.width - 32)

    def glow(self, box: Box, colour: str, radius: float = RADIUS) -> None:
        area, reach = self.area(box), self.pixels(GLOW_REACH)
        image = textures.glow(area.size, self.pixels(radius), reach, colour)
        self.surface.blit(image, area.move(-reach, -reach))

    def halo(self, at: Point, radius: float, colour: str) -> None:
        image = halo(self.pixels(radius), colour)
        self.surface.blit(image, image.get_rect(center=self.to_pixel(at)), special_flags=pygame.BLEND_RGB_ADD)

    def text(
        self,
        text: str,
        at: Point,
        size: float = 18,
        colour: str = WHITE,
        *,
        bold: bool = False,
        anchor: str = "midleft",
        width: float | None = None,
    ) -> Box:
        """One line, shortened to fit `width`. Returns where it went."""
        limit = None if width is None else self.pixels(width)
        return self.place(
            render_text(text, self.pixels(size), colour, bold=bold, max_width=limit), at, anchor
        )

    def name(
        self, text: str, at: Point, size: float, width: float, colour: str = WHITE, anchor: str = "midleft"
    ) -> Box:
        """A name or an address in bold, which shrinks a little before it is shortened."""
        return self.place(fitted_text(text, self.pixels(size), colour, self.pixels(width)), at, anchor)

    def text_width(self, text: str, size: float, *, bold: bool = False) -> float:
        return render_text(text, self.pixels(size), WHITE, bold=bold).width / self.scale

    def caption(self, text: str, at: Point, anchor: str = "midleft") -> Box:
        return self.text(text.upper(), at, 13, MIST, bold=True, anchor=anchor)

    def lines(self, text: str, size: float, width: float) -> tuple[str, ...]:
        return _wrap(text, self.pixels(size), self.pixels(width))

    def paragraph(self, text: str, box: Box, size: float = 15, colour: str = MIST) -> float:
        """As many lines as fit in the box. Returns the height used."""
        step = size * LINE_SPACING
        lines, room = self.lines(text, size, box.width), max(1, int(box.height / step + 0.01))
        shown = [*lines[: room - 1], " ".join(lines[room - 1 :])][: len(lines)]
        for n, line in enumerate(shown):
            self.text(line, (box.left, box.top + (n + 0.5) * step), size, colour, width=box.width)
        return len(shown) * step

    def art(self, name: str, at: Point, width: float, colour: str = WHITE) -> None:
        self.place(art(name, self.pixels(width), colour), at)

    def icon(self, name: str, at: Point, width: float = 20, colour: str = WHITE) -> None:
        self.art(f"ui/{name}", at, width, colour)

    def portrait(self, player: PlayerInfo, at: Point, size: float = 40) -> None:
        self.place(portrait(player.face, player.badge, player.colour, self.pixels(size)), at)

    def qr_code(self, text: str, box: Box) -> None:
        self.fill(box, WHITE, radius=8)
        self.place(textures.qr_code(text, self.pixels(box.width)), box.center)

    def picture(self, picture: Picture, box: Box) -> None:
        picture.draw(self.surface.subsurface(self.area(box).clip(self.surface.get_rect())), self.now)

    def thumbnail(self, picture: Picture | None, box: Box, *, fresh: bool = False) -> None:
        """A picture with rounded corners, for a panel. Unless it must be `fresh`, a recent one is reused."""
        if picture is None:
            self.fill(box, NIGHT)
            return
        area = self.area(box)
        image, drawn_at = _thumbnails.get(picture, (None, -inf))
        if image is None or image.size != area.size:
            image, drawn_at = pygame.Surface(area.size), -inf
        if fresh or self.now - drawn_at > THUMBNAIL_SECONDS:
            picture.draw(image, self.now)
            for anchor, corner in textures.corners(self.pixels(RADIUS), PANEL).items():
                image.blit(corner, corner.get_rect(**{anchor: getattr(image.get_rect(), anchor)}))
            _thumbnails[picture] = image, self.now
        self.surface.blit(image, area)


@lru_cache(maxsize=256)
def _wrap(text: str, size: int, width: int) -> tuple[str, ...]:
    lines, rest = [], " ".join(text.split())
    while rest:
        low, high = 1, min(len(rest), width)
        while low < high:
            middle = (low + high + 1) // 2
            fits = render_text(rest[:middle], size, WHITE).width <= width
            low, high = (middle, high) if fits else (low, middle - 1)
        space = rest.rfind(" ", 0, low + 1)
        end = space if space > 0 and low < len(rest) else low
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return tuple(lines)
