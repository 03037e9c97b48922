"""A line of text in any script that Arena's fonts or the system's cover. It is never read as markup."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby

import pygame

from arena.window.fonts import LATIN, RIGHT_TO_LEFT, Face, can_set, face_for, font_of, zoom_of

MAX_CHARACTERS = 400
LINE_HEIGHT = 1.36  # of the size, whatever the script
BASELINE = 1.05
ELLIPSIS = "…"
_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_EMOJI_STYLES = "\ufe0e\ufe0f"


@lru_cache(maxsize=1024)
def render_text(
    text: str, size: int, colour: str, *, bold: bool = False, max_width: int | None = None
) -> pygame.Surface:
    """`size` is the em in pixels. The surface is shared: copy it before changing it."""
    size = max(1, size)
    text = _visible(text)
    if max_width is not None:
        text = _shortened(text, size, bold, max_width)
    ink = pygame.Color(colour)
    pieces = []
    for face, run in _runs(text):
        zoom, font = zoom_of(face, size), font_of(face, bold, size)
        if font.size(run)[0]:  # SDL_ttf refuses text without width
            piece = font.render(run, True, ink)
            if zoom != 1:
                piece = pygame.transform.smoothscale_by(piece, zoom)
            pieces.append((piece, round(size * BASELINE - zoom * font.get_ascent())))
    width = sum(piece.get_width() for piece, _ in pieces)
    line = pygame.Surface((width, round(size * LINE_HEIGHT)), pygame.SRCALPHA)
    left = 0
    for piece, top in pieces:
        line.blit(piece, (left, top))
        left += piece.get_width()
    line.fill((255, 255, 255, ink.a), special_flags=pygame.BLEND_RGBA_MULT)  # fonts ignore alpha
    return line


def _visible(text: str) -> str:
    spaced = (" " if character.isspace() else character for character in text[:MAX_CHARACTERS])
    return "".join(
        character
        for character in spaced
        if unicodedata.category(character) not in _INVISIBLE and character not in _EMOJI_STYLES
    )


def _shortened(text: str, size: int, bold: bool, max_width: int) -> str:
    def width(line: str) -> int:
        return sum(
            int(font_of(face, bold, size).size(run)[0] * zoom_of(face, size)) for face, run in _runs(line)
        )

    def cut(length: int) -> str:
        return text[:length].rstrip() + ELLIPSIS

    if width(text) <= max_width:
        return text
    fitting = bisect_right(range(len(text)), max_width, key=lambda length: width(cut(length)))
    return cut(fitting - 1) if fitting else ""


def _runs(text: str) -> list[tuple[Face, str]]:
    """(face, text) from left to right. Neighbouring right-to-left words swap places."""
    runs = [(face, "".join(run)) for face, run in groupby(text, face_for)]
    runs = [(face if can_set(face, run) else LATIN, run) for face, run in runs]
    ordered: list[tuple[Face, str]] = []
    start = None  # of the right-to-left phrase being read
    for index, (face, run) in enumerate(runs):
        following = runs[index + 1][0] if index + 1 < len(runs) else LATIN
        joins = start is not None and following in RIGHT_TO_LEFT and not any(map(str.isalpha, run))
        if face in RIGHT_TO_LEFT or joins:
            start = len(ordered) if start is None else start
            ordered.insert(start, (face, run))
        else:
            start = None
            ordered.append((face, run))
    return ordered
