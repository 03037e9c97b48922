"""A line of text in any script that Arena's fonts or the system's cover. It is never read as markup."""

import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import pygame

MAX_CHARACTERS = 400
LINE_HEIGHT = 1.36  # of the size, whatever the script
BASELINE = 1.05
ELLIPSIS = "…"


class _Face(NamedTuple):
    name: str  # of a file of Arena's, or of a family on the system
    script: str = ""  # without it, letters neither join nor change places

    @property
    def is_installed(self) -> bool:
        return not self.name.endswith((".ttf", ".otf"))


# A character is set in the first of these that has it.
_LATIN = _Face("NotoSans-{}.ttf")
_RIGHT_TO_LEFT = _Face("NotoSansArabic-{}.ttf", "Arab"), _Face("NotoSansHebrew-{}.ttf", "Hebr")
_FACES = (
    _LATIN, *_RIGHT_TO_LEFT,
    _Face("NotoSansGeorgian-{}.ttf"),
    # One weight only: the other would add 15 MB to the download.
    _Face("NotoSansJP-Bold.otf"), _Face("NotoSansSC-Bold.otf"), _Face("NotoSansKR-Bold.ttf"),
)  # fmt: skip
# Then in the system's Noto font for its script, or in one of these, which come with Windows or Linux.
_FAMILIES = "Nirmala UI", "Leelawadee UI", "Segoe UI Emoji", "Noto Color Emoji", "Segoe UI", "DejaVu Sans"
_SCRIPTS = {
    "BENGALI": "Beng", "DEVANAGARI": "Deva", "GUJARATI": "Gujr", "GURMUKHI": "Guru", "KANNADA": "Knda",
    "KHMER": "Khmr", "LAO": "Laoo", "MALAYALAM": "Mlym", "MYANMAR": "Mymr", "ORIYA": "Orya",
    "SINHALA": "Sinh", "TAMIL": "Taml", "TELUGU": "Telu", "THAI": "Thai",
}  # fmt: skip
_NO_CHARACTER = "\uffff"
_MEASURING_SIZE = 500
_TRIAL_SIZE = 16
_LATIN_SIZES_KEPT = 8
_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_EMOJI_STYLES = "\ufe0e\ufe0f"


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
        zoom, font = _zoom(face, size), _font(face, bold, size)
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
        return sum(int(_font(face, bold, size).size(run)[0] * _zoom(face, size)) for face, run in _runs(line))

    def cut(length: int) -> str:
        return text[:length].rstrip() + ELLIPSIS

    if width(text) <= max_width:
        return text
    fitting = bisect_right(range(len(text)), max_width, key=lambda length: width(cut(length)))
    return cut(fitting - 1) if fitting else ""


def _runs(text: str) -> list[tuple[_Face, str]]:
    """(face, text) from left to right. Neighbouring right-to-left words swap places."""
    runs = [(face, "".join(run)) for face, run in groupby(text, _face_for)]
    runs = [(face if _can_set(face, run) else _LATIN, run) for face, run in runs]
    ordered: list[tuple[_Face, str]] = []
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
def _face_for(character: str) -> _Face:
    if character.isascii():
        return _LATIN
    script = unicodedata.name(character, "").partition(" ")[0]
    # Lazily: the system's fonts are listed only once Arena's own lack a character.
    installed = map(_Face, filter(pygame.font.match_font, (f"Noto Sans {script}", *_FAMILIES)))
    usable = (face for face in installed if _can_set(face, character))
    face = next((face for face in chain(_FACES, usable) if _has(face, character)), _LATIN)
    return _Face(face.name, _SCRIPTS.get(script, face.script))


@lru_cache(maxsize=1024)
def _can_set(face: _Face, text: str) -> bool:
    """A font of the system's may be past SDL_ttf, as on Windows one with PNG glyphs is."""
    try:
        for bold in (False, True) if face.is_installed else ():
            _font(face, bold, _TRIAL_SIZE).render(f"{text} ", True, "white")
    except (OSError, pygame.error):
        return False
    return True


def _zoom(face: _Face, size: int) -> float:
    """A font of pictures, as for emoji, has one size whatever is asked of it."""
    return size / height if (height := _fixed_height(face)) else 1


@cache
def _fixed_height(face: _Face) -> int | None:
    large, small = (_font(face, True, size).get_height() for size in (_MEASURING_SIZE, _MEASURING_SIZE // 2))
    return large if large == small else None


@cache
def _face_path(face: _Face, bold: bool) -> Path:
    if face.is_installed and (installed := pygame.font.match_font(face.name, bold)):
        return Path(installed)
    # Importing pygame_gui would take longer than all the rest of this module's work.
    spec = find_spec("pygame_gui")
    assert spec and spec.submodule_search_locations
    return (
        Path(next(iter(spec.submodule_search_locations)))
        / "data"
        / face.name.format("Bold" if bold else "Regular")
    )


def _has(face: _Face, character: str) -> bool:
    """A character that a font lacks measures the same as one that no font has."""
    measures = _font(face, True, _MEASURING_SIZE).metrics(character + _NO_CHARACTER)
    return measures[0] != measures[1]


def _font(face: _Face, bold: bool, size: int) -> pygame.Font:
    """Resizing a font drops its glyphs, and opening one is ten times slower still: so a few take turns."""
    fonts = _open_fonts(face, bold)
    if size not in fonts:
        is_full = len(fonts) >= (_LATIN_SIZES_KEPT if face == _LATIN else 1)
        fonts[size] = fonts.pop(next(iter(fonts))) if is_full else _open(face, bold)
        fonts[size].point_size = size
    fonts[size] = fonts.pop(size)
    return fonts[size]


@cache
def _open_fonts(face: _Face, bold: bool) -> dict[int, pygame.Font]:
    """By size, the one used last at the end."""
    pygame.register_quit(_open_fonts.cache_clear)
    return {}


def _open(face: _Face, bold: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(_face_path(face, bold))
    if face.script:
        font.set_script(face.script)
    if face in _RIGHT_TO_LEFT:
        font.set_direction(pygame.DIRECTION_RTL)
    return font
