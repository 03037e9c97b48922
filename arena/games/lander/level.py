"""A level file, and the settings. The ground itself comes from the seed."""

from typing import Annotated

from msgspec import Meta

from arena.engine import setup

MAX_PLAYERS = 500
MAX_SOLID_PLAYERS = 16
LEVEL_NOTICE_SECONDS = 0.1


class Course(setup.Section, frozen=True, kw_only=True):
    """A short flight, in place of the seed's start anywhere on the map."""

    distance: Annotated[float, Meta(ge=100, le=4000)] = 800.0
    clearing: Annotated[float, Meta(ge=0, le=500)] = 0.0  # level ground on each side of the flag


class Wind(setup.Section, frozen=True, kw_only=True):
    strength: Annotated[float, Meta(ge=0, le=0.01)] = 0.005  # the greatest sideways acceleration
    period: Annotated[int, Meta(ge=100, le=10_000)] = 900  # ticks


class Ferry(setup.Section, frozen=True, kw_only=True):
    """A hovering pad that carries the flag to and fro."""

    width: Annotated[float, Meta(ge=20, le=300)] = 90.0
    travel: Annotated[float, Meta(ge=50, le=1000)] = 200.0  # to each side
    speed: Annotated[float, Meta(ge=0, le=2)] = 0.6  # in mid-course


class Cargo(setup.Section, frozen=True, kw_only=True):
    """A crate slung under each lander."""

    mass: Annotated[float, Meta(ge=0.1, le=1)] = 0.3  # a lander's is 1
    rope: Annotated[float, Meta(ge=25, le=100)] = 40.0


class Level(setup.Level, frozen=True, kw_only=True):
    max_players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] = MAX_PLAYERS
    last_tick: Annotated[int, Meta(ge=40, le=14_400)] = 7200
    fuel: Annotated[float, Meta(ge=1, le=5000)] = 1000.0
    bullseye: Annotated[float, Meta(ge=10, le=200)] = 10.0  # how near the flag earns the multiplier
    solid: bool = False  # pymunk's solver replaces the classic bounce
    bumping: bool = False  # landers collide with each other
    course: Course | None = None
    wind: Wind | None = None
    ferry: Ferry | None = None
    cargo: Cargo | None = None

    def __post_init__(self) -> None:
        if (self.bumping or self.ferry or self.cargo) and not self.solid:
            raise ValueError("bumping, [ferry] and [cargo] need rigid bodies; add solid = true")
        if self.solid and self.max_players > MAX_SOLID_PLAYERS:
            raise ValueError(f"a solid level seats few; set max_players to {MAX_SOLID_PLAYERS} or less")
        if self.bumping and not self.course:
            raise ValueError("landers that collide need separate starts; add a [course] section")

    @property
    def seats(self) -> range:
        return range(1, self.max_players + 1)

    @property
    def classic(self) -> bool:
        """Whether it has exactly the original's rules."""
        return self == Level(version=1, title=self.title, about=self.about, max_players=self.max_players)


class Settings(setup.Settings, frozen=True, kw_only=True):
    lan_start: bool = False  # whether other machines may GET /game/:seed

    @property
    def tick_seconds(self) -> float:
        return 0.025

    @property
    def lead_in(self) -> tuple[float, ...]:
        return (LEVEL_NOTICE_SECONDS, 0.0)


Setup = setup.Setup[Level, Settings]
