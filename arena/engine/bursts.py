"""What each burst is made of, for both painters. Lengths are in the burst's radii."""

from typing import Literal

from msgspec import Struct

from arena.engine.palette import FIRE, GOLD, MIST, WHITE
from arena.engine.scene import Burst

FLASH_SECONDS = 0.3
RING_SECONDS = 0.45
# A particle falls short of its spray's values by a random share, of at most this.
REACH_SPREAD = 0.7
SPREAD = 0.4  # of the radius and the seconds

Look = Literal["streak", "puff", "star", "shard"]


class Spray(Struct, frozen=True):
    look: Look
    number: int
    reach: float
    radius: float
    seconds: float
    colour: str = ""  # the cue's, unless given
    growth: float = -0.6  # of the radius, over a particle's life
    fall: float = 0.0


class Recipe(Struct, frozen=True):
    sprays: tuple[Spray, ...] = ()
    flash: float = 0.0  # its radius, as is the ring's; 0 for none
    ring: float = 0.0


RECIPES: dict[Burst, Recipe] = {
    "sparks": Recipe(
        (
            Spray("streak", 10, 1.2, 0.05, 0.45),
            Spray("streak", 5, 0.9, 0.04, 0.3, WHITE),
        ),
        flash=0.9,
    ),
    "explosion": Recipe(
        (
            Spray("puff", 12, 0.65, 0.36, 0.7, FIRE, growth=0.4),
            Spray("puff", 6, 0.35, 0.3, 0.4, GOLD, growth=0.3),
            Spray("streak", 14, 1.5, 0.03, 0.7, GOLD),
            Spray("shard", 10, 1.3, 0.09, 1.0),
        ),
        flash=1.8,
        ring=1.15,
    ),
    "ring": Recipe(flash=0.8, ring=1.0),
    "debris": Recipe(
        (
            Spray("shard", 14, 1.1, 0.17, 0.8, fall=0.5),
            Spray("puff", 4, 0.5, 0.35, 0.5, MIST, growth=0.6),
        )
    ),
    "dust": Recipe((Spray("puff", 10, 0.9, 0.2, 0.9, growth=1.0, fall=-0.25),)),
    "sparkle": Recipe(
        (
            Spray("star", 9, 1.0, 0.24, 0.8, fall=-0.3),
            Spray("star", 4, 0.7, 0.18, 0.6, WHITE, fall=-0.3),
        ),
        flash=1.0,
    ),
}
