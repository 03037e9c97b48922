"""A line of text in any script that the Noto fonts cover. It is never read as markup."""

import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import pygame

MAX_CHARACTERS = 400
LINE_HEIGHT = 1.36  # of the size, whatever the script
BASELINE = 1.05
ELLIPSIS = "…"

# A character is set in the first of these that has it.
_LATIN = "NotoSans-{}.ttf"
_RIGHT_TO_LEFT = {"NotoSansArabic-{}.ttf": "Arab", "NotoSansHebrew-{}.ttf": "Hebr"}
_FACES = (
    _LATIN, *_RIGHT_TO_LEFT,
    "NotoSansGeorgian-{}.ttf",
    # One weight only: the other would add 15 MB to the download.
    "NotoSansJP-Bold.otf", "NotoSansSC-Bold.otf", "NotoSansKR-Bold.ttf",
)  # fmt: skip
_NO_CHARACTER = "\uffff"
_MEASURING_SIZE = 500
_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp")


def font_files() -> set[Path]:
    return {_face_path(face, bold) for face in _FACES for bold in (False, True)}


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
        font = _font(face, bold, size)
        if font.size(run)[0]:  # SDL_ttf refuses text without width
            pieces.append((font.render(run, True, ink), round(size * BASELINE) - font.get_ascent()))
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
    return "".join(character for character in spaced if unicodedata.category(character) not in _INVISIBLE)


def _shortened(text: str, size: int, bold: bool, max_width: int) -> str:
    def width(line: str) -> int:
        return sum(_font(face, bold, size).size(run)[0] for face, run in _runs(line))

    def cut(length: int) -> str:
        return text[:length].rstrip() + ELLIPSIS

    if width(text) <= max_width:
        return text
    fitting = bisect_right(range(len(text)), max_width, key=lambda length: width(cut(length)))
    return cut(fitting - 1) if fitting else ""


def _runs(text: str) -> list[tuple[str, str]]:
    """(face, text) from left to right. Neighbouring right-to-left words swap places."""
    runs = [(face, "".join(run)) for face, run in groupby(text, _face_for)]
    ordered: list[tuple[str, str]] = []
    start = None  # of the right-to-left phrase being read
    for index, (face, run) in enumerate(runs):
        following = runs[index + 1][0] if index + 1 < len(runs) else _LATIN
        joins = start is not None and following in _RIGHT_TO_LEFT and not any(map(str.isalpha, run))
        if face in _RIGHT_TO_LEFT or joins:
            start = len(ordered) if start is None else start
            ordered.insert(start, (face, run))
        else:
            start = None
            ordered.append((face, run))
    return ordered


@lru_cache(maxsize=4096)
def _face_for(character: str) -> str:
    if character.isascii():
        return _LATIN
    return next((face for face in _FACES if _has(face, character)), _LATIN)


@cache
def _face_path(face: str, bold: bool) -> Path:
    # Importing pygame_gui would take longer than all the rest of this module's work.
    spec = find_spec("pygame_gui")
    assert spec and spec.submodule_search_locations
    return (
        Path(next(iter(spec.submodule_search_locations)))
        / "data"
        / face.format("Bold" if bold else "Regular")
    )


def _has(face: str, character: str) -> bool:
    """A character that a font lacks measures the same as one that no font has."""
    measures = _font(face, True, _MEASURING_SIZE).metrics(character + _NO_CHARACTER)
    return measures[0] != measures[1]


def _font(face: str, bold: bool, size: int) -> pygame.Font:
    """Resizing a font is many times quicker than opening it again."""
    font = _opened(face, bold)
    if font.point_size != size:
        font.point_size = size
    return font


@cache
def _opened(face: str, bold: bool) -> pygame.Font:
    pygame.font.init()
    pygame.register_quit(_opened.cache_clear)
    font = pygame.Font(_face_path(face, bold))
    if face in _RIGHT_TO_LEFT:
        font.set_script(_RIGHT_TO_LEFT[face])
        font.set_direction(pygame.DIRECTION_RTL)
    return font
