"""Keeps what a stranger's replay would draw within what a screen can take."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from arena.engine.errors import Refusal

MAX_MAGNITUDE = 10**7
MAX_VALUES = 200_000
_CHARACTERS_A_VALUE = 16


def vet(picture: Struct) -> None:
    """Of an opening or a frame. JSON cannot even carry NaN or infinity."""
    values = 0
    for value in _parts(picture):
        values += 1 + (len(value) // _CHARACTERS_A_VALUE if isinstance(value, str | bytes) else 0)
        if values > MAX_VALUES:
            raise Refusal("it has absurdly many things to draw")
        if isinstance(value, float) and not abs(value) <= MAX_MAGNITUDE:
            raise Refusal(f"it has an absurd size or position ({value:g})")


def _parts(whole: object) -> Iterator[object]:
    waiting: list[Any] = [whole]
    while waiting:
        value = waiting.pop()
        yield value
        if isinstance(value, Struct):
            waiting += astuple(value)
        elif isinstance(value, list | tuple):
            waiting += value
