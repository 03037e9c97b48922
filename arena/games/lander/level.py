"""A level file, and the settings. The ground itself comes from the seed."""

from typing import Annotated

from msgspec import Meta

from arena.engine import setup

MAX_PLAYERS = 500
MAX_SOLID_PLAYERS = 16
MAX_STAR_PLAYERS = 24
SPIN_UP = 0.0015
LEVEL_NOTICE_SECONDS = 0.1
LABELS = ("title", "about", "difficulty", "max_players")  # the keys that only a lobby needs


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


class Stars(setup.Section, frozen=True, kw_only=True):
    """Stars to catch over the flag before the landing. They bring their own scoring."""

    count: Annotated[int, Meta(ge=1, le=20)] = 3  # at a time, and one more for every two landers
    until: Annotated[int, Meta(ge=40, le=14_400)] = 2400  # the tick on which they go


class Aids(setup.Section, frozen=True, kw_only=True):
    """People's buttons choose a direction, and the lander works its own engine and thrusters."""

    speed: Annotated[float, Meta(ge=0.5, le=4)] = 1.5  # sideways, at most


class Level(setup.Level, frozen=True, kw_only=True):
    max_players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] = MAX_PLAYERS
    last_tick: Annotated[int, Meta(ge=40, le=14_400)] = 7200
    fuel: Annotated[float, Meta(ge=1, le=5000)] = 1000.0
    bullseye: Annotated[float, Meta(ge=10, le=200)] = 10.0  # how near the flag earns the multiplier
    thrusters: Annotated[float, Meta(ge=0.0005, le=0.01)] = SPIN_UP  # the spin that a tick of them adds
    solid: bool = False  # pymunk's solver replaces the classic bounce
    bumping: bool = False  # landers collide with each other
    spread: bool = False  # each lander has a start of its own
    classic_messages: bool = False  # bots are sent no key that the original lacks
    course: Course | None = None
    wind: Wind | None = None
    ferry: Ferry | None = None
    cargo: Cargo | None = None
    stars: Stars | None = None
    aids: Aids | None = None

    def __post_init__(self) -> None:
        if (self.bumping or self.ferry or self.cargo) and not self.solid:
            raise ValueError("bumping, [ferry] and [cargo] need rigid bodies; add solid = true")
        if self.solid and self.max_players > MAX_SOLID_PLAYERS:
            raise ValueError(f"a solid level seats few; set max_players to {MAX_SOLID_PLAYERS} or less")
        if self.bumping and not self.course:
            raise ValueError("landers that collide need separate starts; add a [course] section")
        if (self.spread or self.stars or self.aids) and not self.course:
            raise ValueError("spread, [stars] and [aids] need a short flight; add a [course] section")
        if self.cargo and (self.stars or self.aids):
            raise ValueError("[stars] and [aids] do not allow for a crate; remove [cargo]")
        if self.stars and self.stars.until >= self.last_tick:
            raise ValueError("the stars must leave time to land; make stars.until less than last_tick")
        if self.stars and self.max_players > MAX_STAR_PLAYERS:
            raise ValueError(f"a level with stars seats few; set max_players to {MAX_STAR_PLAYERS} or less")
        if self.classic_messages and (self.solid or self.wind or self.stars or self.thrusters != SPIN_UP):
            raise ValueError("bots must be told of physics or stars that are new; remove classic_messages")

    @property
    def seats(self) -> range:
        return range(1, self.max_players + 1)

    @property
    def classic(self) -> bool:
        """Whether it has exactly the original's rules."""
        return self == Level(version=1, **{key: getattr(self, key) for key in LABELS})


class Settings(setup.Settings, frozen=True, kw_only=True):
    lan_start: bool = False  # whether other machines may GET /game/:seed

    @property
    def tick_seconds(self) -> float:
        return 0.025

    @property
    def lead_in(self) -> tuple[float, ...]:
        return (LEVEL_NOTICE_SECONDS, 0.0)


Setup = setup.Setup[Level, Settings]
