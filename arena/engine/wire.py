"""JSON from strangers."""

from typing import TypeVar

import msgspec

T = TypeVar("T")


class Malformed(Exception):
    """A message that cannot be read, and why."""


def read_json(decoder: msgspec.json.Decoder[T], data: bytes | str) -> T:
    """Decode, with one exception for all the ways in which that can fail."""
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(str(error)) from None
    except RecursionError:
        raise Malformed("the JSON is nested too deeply") from None
