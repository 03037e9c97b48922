"""What goes into a tick and what comes out. Here y points up, and angles run anticlockwise."""

from typing import Literal

from msgspec import Struct

Engine = Literal["off", "half", "full"]
Rotation = Literal["off", "cw", "ccw"]


class Command(Struct, frozen=True, array_like=True, gc=False):
    """None leaves a control as it is."""

    engine: Engine | None = None
    rotation: Rotation | None = None
    by_hand: bool = False  # from a person's buttons


class Lander(Struct, array_like=True, gc=False):
    """What its statuses have told. The world changes its own, and a snapshot has copies."""

    x: float
    y: float
    vx: float
    vy: float
    angle: float
    fuel: float
    spin: float = 0.0
    engine: Engine = "off"
    rotation: Rotation = "off"
    crashed: bool = False
    landed: bool = False
    touchdown: bool = False
    down_at: int | None = None  # the tick on which it crashed, or else landed
    by_hand: bool = False  # the rules only keep this, so that the scene finds people in a crowd

    @property
    def done(self) -> bool:
        return self.crashed or self.landed or not self.fuel


class Thing(Struct, frozen=True, array_like=True, gc=False):
    """Any other body."""

    x: float
    y: float
    vx: float
    vy: float
    angle: float


class Shard(Struct, frozen=True, array_like=True, gc=False):
    seat: int
    thing: Thing


class Solids(Struct, frozen=True, array_like=True):
    """What only a solid level has."""

    pad: Thing | None
    crates: list[Thing]  # by seat, if the level has cargo
    shards: list[Shard]  # oldest first


class Star(Struct, frozen=True, array_like=True, gc=False):
    id: int
    x: float
    y: float


class StarrySky(Struct, frozen=True, array_like=True):
    wind: float
    stars: list[Star]
    caught: list[int]  # by seat


class Snapshot(Struct, frozen=True, array_like=True):
    tick: int  # the one just played, from 0; before that, -1
    landers: list[Lander]
    sky: float | StarrySky = 0.0  # without stars, just the wind: one more field would fail older replays
    solids: Solids | None = None

    @property
    def wind(self) -> float:
        return self.sky.wind if isinstance(self.sky, StarrySky) else self.sky

    @property
    def stars(self) -> list[Star]:
        return self.sky.stars if isinstance(self.sky, StarrySky) else []

    def caught(self, seat: int) -> int:
        return self.sky.caught[seat] if isinstance(self.sky, StarrySky) else 0
