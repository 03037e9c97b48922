"""The operating system's window."""

import os

import pygame

from arena.store.paths import ASSETS

TITLE = "Arena"
SMALLEST = (1024, 600)
USUAL_WIDTH = 1280
SHARE_OF_DESKTOP = 0.75
ASPECT = 16 / 9
ICON_SIZE = (64, 64)

_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # real pixels, which Windows does not stretch
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",  # gamepads play on while a bot's editor has the focus
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # a projector keeps its picture
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_X11_WMCLASS": TITLE,
}


class Display:
    def __init__(self, *, fullscreen: bool) -> None:
        for name, value in _SDL_HINTS.items():
            os.environ.setdefault(name, value)
        pygame.display.init()
        pygame.font.init()
        self._window = pygame.Window(TITLE, _first_size(), resizable=True, fullscreen_desktop=fullscreen)
        self._window.minimum_size = SMALLEST
        self._window.set_icon(pygame.image.load_sized_svg(ASSETS / "icon.svg", ICON_SIZE))
        self._fullscreen = fullscreen
        pygame.key.stop_text_input()  # an input method would swallow the players' keys

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def fullscreen(self) -> bool:
        return self._fullscreen

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        self._fullscreen = wanted
        if wanted:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def flip(self, page_title: str) -> None:
        title = f"{page_title} - {TITLE}" if page_title else TITLE
        if title != self._window.title:
            self._window.title = title
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()


def _first_size() -> tuple[int, int]:
    across, down = pygame.display.get_desktop_sizes()[0]
    largest = min(across, down * ASPECT)
    width = min(largest, max(USUAL_WIDTH, largest * SHARE_OF_DESKTOP))
    return max(SMALLEST[0], round(width)), max(SMALLEST[1], round(width / ASPECT))
