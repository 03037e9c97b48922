"""Names and other people's text, made fit to show."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import Protocol

MAX_NAME_LENGTH = 24

_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str, limit: int = MAX_NAME_LENGTH, *, strip: bool = True) -> str:
    """Text that cannot break a line, steer a terminal or turn its neighbours round."""
    text = (text.strip() if strip else text)[:limit]
    if text.isprintable():
        return text
    return "".join(
        character
        for character in text
        if unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp") and character not in _BIDI_CONTROLS
    )


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class Named(Protocol):
    @property
    def name(self) -> str: ...


def unused_name(wanted: str, others: Iterable[Named]) -> str:
    taken = {player.name for player in others}
    suffixes = chain([""], (f"-{n}" for n in count(2)))
    names = (wanted[: MAX_NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(name for name in names if name not in taken)
