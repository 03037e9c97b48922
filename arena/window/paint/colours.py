"""Colours are "#rrggbb" or "#rrggbbaa" throughout the painter."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Color

from arena.engine.looks import BOTS_FACE
from arena.engine.palette import seat_colour
from arena.engine.scene import Paint
from arena.link import PlayerInfo

OPAQUE = 255


class Seats:
    """The look and name of each seat, also of one that the opening did not list."""

    def __init__(self, players: Sequence[PlayerInfo]) -> None:
        self._players = dict(enumerate(players))

    def colour(self, paint: Paint) -> str:
        if isinstance(paint, str):
            return paint
        player = self._players.get(paint)
        return player.colour if player else seat_colour(paint)

    def name(self, seat: int) -> str:
        return self._players[seat].name if seat in self._players else ""

    def badge(self, seat: int) -> int:
        return self._players[seat].badge if seat in self._players else seat

    def face(self, seat: int) -> str:
        return self._players[seat].face if seat in self._players else f"faces/{BOTS_FACE}"

    def is_person(self, seat: int | None) -> bool:
        return seat in self._players and self._players[seat].kind == "person"


def solid(colour: str) -> str:
    return colour[:7]


def alpha(colour: str) -> int:
    return int(colour[7:] or "ff", 16)


def faded(colour: str, opacity: float) -> str:
    return f"{solid(colour)}{round(alpha(colour) * min(1.0, max(0.0, opacity))):02x}"


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share: float) -> str:
    """`share` of the way to `other`, and opaque."""
    red, green, blue, _ = Color(colour).lerp(other, share)
    return f"#{red:02x}{green:02x}{blue:02x}"


@lru_cache(maxsize=1024)
def as_light(colour: str) -> int:
    """0xrrggbb, dimmed by the colour's alpha."""
    red, green, blue, _ = Color(colour).premul_alpha()
    return red << 16 | green << 8 | blue
