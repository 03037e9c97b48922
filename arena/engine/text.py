"""Names and other people's text, made fit to show."""

import unicodedata
from collections.abc import Container, Iterator, Sequence
from itertools import count

MAX_NAME_LENGTH = 24

_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0\U0001d159")  # filed as letters or symbols

BLANK_NAME = "A name needs at least one letter, digit or symbol that shows."


def is_blank(text: str) -> bool:
    return not any(unicodedata.category(each)[0] in "LNPS" and each not in _BLANK_LETTERS for each in text)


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


def numbered_names(wanted: str) -> Iterator[str]:
    """`wanted`, and then that with -2, -3 and so on."""
    yield wanted
    for suffix in (f"-{n}" for n in count(2)):
        yield wanted[: MAX_NAME_LENGTH - len(suffix)] + suffix


def unused_name(wanted: str, taken: Container[str]) -> str:
    return next(name for name in numbered_names(wanted) if name not in taken)


def distinct_names(names: Sequence[str]) -> list[str]:
    """The first to have a name keeps it, and each later one gets a name that none of them has."""
    taken, seen, distinct = set(names), set(), []
    for name in names:
        distinct.append(unused_name(name, taken) if name in seen else name)
        seen.add(name)
        taken.add(distinct[-1])
    return distinct
