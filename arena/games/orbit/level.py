"""What a level file and `--set orbit.KEY=VALUE` may say. Every default is the classic game's."""

from typing import Annotated

from msgspec import Meta

from arena.engine.setup import Level, Section, Settings, Setup
from arena.games.orbit.laws import HIT_ENERGY, HULL_RADIUS, SUN_RADIUS, THRUST

CLASSIC_SHIPS = 10
MAX_SHIPS = 20
CLASSIC_ROUNDS = 4
REST_MS = 750
AUTOSTART_REST_MS = 500

Energy = Annotated[int, Meta(ge=0, le=200)]
Radius = Annotated[float, Meta(ge=0.3, le=0.9)]
Rounds = Annotated[int, Meta(ge=1, le=1_000_000)]


class Ships(Section, frozen=True, kw_only=True):
    energy: Annotated[int, Meta(ge=100, le=2000)] = 1000
    orbit: Radius = 0.5
    speed: Annotated[float, Meta(ge=0, le=0.05)] = 1 / 35
    thrust: Annotated[float, Meta(ge=0, le=0.005)] = THRUST
    reload: Annotated[int, Meta(ge=1, le=100)] = 1  # ticks from one shot to the next
    steal: Energy = HIT_ENERGY  # what a missile takes
    contraflow: bool = False  # every second ship starts the other way round
    solid: bool = False
    ram: Energy = 0  # what a solid ship takes from one that it meets nose first

    def __post_init__(self) -> None:
        if self.ram and not self.solid:
            raise ValueError("only solid ships can ram; add solid = true")


class Suns(Section, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=4)] = 1
    radius: Annotated[float, Meta(ge=0.05, le=0.2)] = SUN_RADIUS
    orbit: Annotated[float, Meta(ge=0, le=0.6)] = 0.0
    period: Annotated[int, Meta(ge=150, le=10_000)] = 400  # ticks for one turn
    pull: Annotated[float, Meta(ge=0, le=0.0002)] = 0.0  # of each, at a distance of 1

    def __post_init__(self) -> None:
        if self.count > 1 and self.orbit < self.radius:
            raise ValueError("several suns need room; make orbit at least as large as radius")


class Rocks(Section, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=16)]
    orbit: Radius = 0.8
    damage: Energy = 30


class Pickups(Section, frozen=True, kw_only=True):
    energy: Energy = 100
    count: Annotated[int, Meta(ge=0, le=50)] = 0  # in a round, besides those from rocks
    every: Annotated[int, Meta(ge=1, le=1000)] = 40  # ticks


class OrbitLevel(Level, frozen=True, kw_only=True):
    max_players: Annotated[int, Meta(ge=1, le=MAX_SHIPS)] = CLASSIC_SHIPS
    rounds: Rounds = CLASSIC_ROUNDS
    round_ticks: Annotated[int, Meta(ge=20, le=100_000)] | None = None  # after which most hits win
    width: Annotated[float, Meta(ge=1, le=2.2)] = 1.0  # of the field, over its height
    aids: bool = False  # people get help with their aim, and in keeping out of the sun
    ships: Ships = Ships()
    suns: Suns = Suns()
    rocks: Rocks | None = None
    pickups: Pickups | None = None

    def __post_init__(self) -> None:
        if abs(self.ships.orbit - self.suns.orbit) < self.suns.radius + HULL_RADIUS:
            raise ValueError("ships would start in a sun; move ships.orbit away from suns.orbit")
        if self.rocks and not self.ships.solid:
            raise ValueError("rocks need ships to bump into; add solid = true under [ships]")

    @property
    def seats(self) -> range:
        return range(1, self.max_players + 1)

    @property
    def classic(self) -> bool:
        """Whether it has the original's physics, and so its messages."""
        physics = self.width, self.ships, self.suns, self.rocks, self.pickups
        return physics == (1, Ships(), Suns(), None, None)


class OrbitSettings(Settings, frozen=True, kw_only=True):
    start_at: Annotated[int, Meta(ge=1, le=CLASSIC_SHIPS)] | None = None
    rounds: Rounds | None = None  # None leaves it to the level
    tick_ms: Annotated[int, Meta(ge=10, le=1000)] = 50
    quit_on_finish: bool = False

    @property
    def tick_seconds(self) -> float:
        return self.tick_ms / 1000

    @property
    def rest_ms(self) -> int:
        """The wait before each round."""
        return AUTOSTART_REST_MS if self.start_at or self.quit_on_finish else REST_MS

    @property
    def lead_in(self) -> tuple[float, ...]:
        """Nothing is said, but the bot whose arrival starts a match needs time to name itself."""
        return (self.rest_ms / 1000,)


OrbitSetup = Setup[OrbitLevel, OrbitSettings]


def rounds_in(setup: OrbitSetup) -> int:
    return setup.settings.rounds or setup.level.rounds
