"""What a level file and `--set` may say."""

from typing import Annotated

from msgspec import Meta

from arena.engine import setup
from arena.engine.setup import Section

TICK_SECONDS = 0.033
MAX_FLOCK = 10_000
MAX_BOIDS = 100_000
MAX_SCORED_BOIDS = 4_000  # these have shapes, whose contacts cost far more than flight
MAX_TEAMS = 64
MAX_SCORED_TEAMS = 16

Place = Annotated[float, Meta(ge=0, le=1)]


class Food(Section, frozen=True, kw_only=True):
    patches: Annotated[int, Meta(ge=1, le=12)] = 3  # with two flocks
    patches_per_extra_flock: Annotated[int, Meta(ge=0, le=1)] = 1
    radius: Annotated[float, Meta(ge=0.02, le=0.15)] = 0.08
    amount: Annotated[float, Meta(ge=1, le=10_000)] = 60
    bite: Annotated[float, Meta(ge=0.0001, le=10)] = 0.005
    mouths: Annotated[int, Meta(ge=1, le=MAX_SCORED_BOIDS)] = 75


class Rock(Section, frozen=True, kw_only=True):
    x: Place
    y: Place
    radius: Annotated[float, Meta(ge=0.02, le=0.2)]  # too wide for a boid to jump

    def __post_init__(self) -> None:
        if min(self.x, self.y, 1 - self.x, 1 - self.y) < self.radius:
            raise ValueError("this rock crosses the edge of the world; move it in, or make it smaller")


class Hawks(Section, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=6)] = 1
    speed: Annotated[float, Meta(ge=0.001, le=0.015)] = 0.0085
    company: Annotated[int, Meta(ge=1, le=MAX_SCORED_BOIDS)] = 12
    rest_ticks: Annotated[int, Meta(ge=1, le=1000)] = 30


class Ball(Section, frozen=True, kw_only=True):
    radius: Annotated[float, Meta(ge=0.03, le=0.08)] = 0.04
    mass: Annotated[float, Meta(ge=1, le=1000)] = 20  # in boids
    nest_radius: Annotated[float, Meta(ge=0.04, le=0.12)] = 0.09
    goals_to_win: Annotated[int, Meta(ge=1, le=100)] = 7


class Level(setup.Level, frozen=True, kw_only=True):
    seconds: Annotated[float, Meta(ge=0, le=3600)] = 90  # 0 is endless
    teams: Annotated[int, Meta(ge=2, le=MAX_TEAMS)] = 8
    flock: Annotated[int, Meta(ge=0, le=MAX_FLOCK)] = 150
    max_flock: Annotated[int, Meta(ge=1, le=MAX_FLOCK)] = 1_000
    max_boids: Annotated[int, Meta(ge=1, le=MAX_BOIDS)] = 10_000
    food: Food | None = None
    rocks: Annotated[tuple[Rock, ...], Meta(max_length=32)] = ()
    hawks: Hawks | None = None
    ball: Ball | None = None
    # The `easy` house bot pays attention, and flies this fast, while a rival has eaten more than it has.
    easy_catch_up_speed: Annotated[float, Meta(ge=0.001, le=0.01)] | None = None

    def __post_init__(self) -> None:
        if self.flock > self.max_flock or self.flock * self.teams > self.max_boids:
            raise ValueError("the starting flocks pass max_flock or max_boids; lower flock or teams")
        if self.endless:
            self._check_endless()
        else:
            self._check_scored()

    def _check_endless(self) -> None:
        if self.food or self.rocks or self.hawks or self.ball:
            raise ValueError("an endless level has no food, rocks, hawks or ball; set seconds above 0")

    def _check_scored(self) -> None:
        if (self.food is None) == (self.ball is None):
            raise ValueError("give a scored level either [food] or [ball], or set seconds = 0")
        if self.teams > MAX_SCORED_TEAMS:
            raise ValueError(f"a scored level takes at most {MAX_SCORED_TEAMS} teams; lower teams")
        if not 0 < self.flock * self.teams <= MAX_SCORED_BOIDS:
            raise ValueError(f"flock times teams must be from 1 to {MAX_SCORED_BOIDS}; change flock")

    @property
    def seats(self) -> range:
        return range(1 if self.endless else 2, self.teams + 1)

    @property
    def endless(self) -> bool:
        return self.seconds == 0

    @property
    def ticks(self) -> int:
        return max(1, round(self.seconds / TICK_SECONDS))


class Settings(setup.Settings, frozen=True, kw_only=True):
    @property
    def tick_seconds(self) -> float:
        return TICK_SECONDS


Setup = setup.Setup[Level, Settings]
