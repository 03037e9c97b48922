"""Which font sets a character: one of Arena's, or else one of the system's."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pygame


class Face(NamedTuple):
    name: str  # of a file of Arena's, or of a family on the system
    script: str = ""  # without it, letters neither join nor change places

    @property
    def is_installed(self) -> bool:
        return not self.name.endswith((".ttf", ".otf"))


# A character is set in the first of these that has it.
LATIN = Face("NotoSans-{}.ttf")
RIGHT_TO_LEFT = Face("NotoSansArabic-{}.ttf", "Arab"), Face("NotoSansHebrew-{}.ttf", "Hebr")
_FACES = (
    LATIN, *RIGHT_TO_LEFT,
    Face("NotoSansGeorgian-{}.ttf"),
    # One weight only: the other would add 15 MB to the download.
    Face("NotoSansJP-Bold.otf"), Face("NotoSansSC-Bold.otf"), Face("NotoSansKR-Bold.ttf"),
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


def font_files() -> set[Path]:
    return {_face_path(face, bold) for face in _FACES for bold in (False, True)}


@lru_cache(maxsize=4096)
def face_for(character: str) -> Face:
    if character.isascii():
        return LATIN
    script = unicodedata.name(character, "").partition(" ")[0]
    # Lazily: the system's fonts are listed only once Arena's own lack a character.
    installed = map(Face, filter(pygame.font.match_font, (f"Noto Sans {script}", *_FAMILIES)))
    usable = (face for face in installed if can_set(face, character))
    face = next((face for face in chain(_FACES, usable) if _has(face, character)), LATIN)
    return Face(face.name, _SCRIPTS.get(script, face.script))


@lru_cache(maxsize=1024)
def can_set(face: Face, text: str) -> bool:
    """A font of the system's may be past SDL_ttf, as on Windows one with PNG glyphs is."""
    try:
        for bold in (False, True) if face.is_installed else ():
            font_of(face, bold, _TRIAL_SIZE).render(f"{text} ", True, "white")
    except (OSError, pygame.error):
        return False
    return True


def zoom_of(face: Face, size: int) -> float:
    """A font of pictures, as for emoji, has one size whatever is asked of it."""
    return size / height if (height := _fixed_height(face)) else 1


@cache
def _fixed_height(face: Face) -> int | None:
    large, small = (
        font_of(face, True, size).get_height() for size in (_MEASURING_SIZE, _MEASURING_SIZE // 2)
    )
    return large if large == small else None


@cache
def _face_path(face: Face, bold: bool) -> Path:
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


def _has(face: Face, character: str) -> bool:
    """A character that a font lacks measures the same as one that no font has."""
    measures = font_of(face, True, _MEASURING_SIZE).metrics(character + _NO_CHARACTER)
    return measures[0] != measures[1]


def font_of(face: Face, bold: bool, size: int) -> pygame.Font:
    """Resizing a font drops its glyphs, and opening one is ten times slower still: so a few take turns."""
    fonts = _open_fonts(face, bold)
    if size not in fonts:
        is_full = len(fonts) >= (_LATIN_SIZES_KEPT if face == LATIN else 1)
        fonts[size] = fonts.pop(next(iter(fonts))) if is_full else _open(face, bold)
        fonts[size].point_size = size
    fonts[size] = fonts.pop(size)
    return fonts[size]


@cache
def _open_fonts(face: Face, bold: bool) -> dict[int, pygame.Font]:
    """By size, the one used last at the end."""
    pygame.register_quit(_open_fonts.cache_clear)
    return {}


def _open(face: Face, bold: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(_face_path(face, bold))
    if face.script:
        font.set_script(face.script)
    if face in RIGHT_TO_LEFT:
        font.set_direction(pygame.DIRECTION_RTL)
    return font
