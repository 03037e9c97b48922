"""What a level file and `--set bomber.KEY=VALUE` can say."""

from string import digits
from typing import Annotated, Literal

from msgspec import Meta

from arena.engine.setup import Level, Section, Settings, Setup
from arena.games.bomber.grid import CRATE, FLOOR, WALL, Cell, Rows, closing_schedule
from arena.games.bomber.maps import MAX_PLAYERS, Layout, drawn_rows, random_map, random_sizes, read_map
from arena.games.bomber.state import SHIELD_TICKS

MAX_LIVES = 9
MAX_BOMBS = 8
MAX_REACH = 9
FUSE_SECONDS = 3
COUNTDOWN = (3, 2, 1, 0)
CLOSING_SECONDS = 30
WALL_WARNING_SECONDS = 2  # for which the screen marks where one will fall
_MAX_TITLE = 40

Share = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[int, Meta(ge=0, le=100)]
Dialect = Literal["spec", "original"]


class Start(Section, frozen=True, kw_only=True):
    """What every player begins with."""

    lives: Annotated[int, Meta(ge=1, le=MAX_LIVES)] = 3
    bombs: Annotated[int, Meta(ge=1, le=MAX_BOMBS)] = 2
    reach: Annotated[int, Meta(ge=1, le=MAX_REACH)] = 3
    kick: bool = False


class PowerUps(Section, frozen=True, kw_only=True):
    """The chance that a crate hides something, and how common each kind is."""

    chance: Share = 0.3
    bomb: Weight = 4
    reach: Weight = 4
    kick: Weight = 2
    life: Weight = 1

    def __post_init__(self) -> None:
        if not (self.bomb or self.reach or self.kick or self.life):
            raise ValueError("every kind has weight 0; raise one of bomb, reach, kick and life")


class Sliding(Section, frozen=True, kw_only=True):
    """How kicked bombs and thrown barrels move."""

    glide: Annotated[float, Meta(ge=0.5, le=1)] = 0.96  # the share of its speed that a body keeps each tick
    bounce: Share = 0.3


class RandomMap(Section, frozen=True, kw_only=True):
    crates: Share = 0.6
    barrels: Annotated[float, Meta(ge=0, le=0.1)] = 0.0
    wide: bool = False  # shaped like a screen, and for more players


class BomberLevel(Level, frozen=True, kw_only=True):
    map: str = ""
    random_map: RandomMap | None = None
    fewest_players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] | None = None
    walls_close_after: Annotated[int, Meta(ge=1, le=600)] = 180
    shield_ticks: Annotated[int, Meta(ge=1, le=300)] = SHIELD_TICKS  # after a hit, in which fire does no harm
    easy_minds_walls: bool = False  # whether that house bot keeps clear of them as they close
    start: Start = Start()
    power_ups: PowerUps | None = None
    sliding: Sliding = Sliding()

    def __post_init__(self) -> None:
        if bool(self.map) == (self.random_map is not None):
            raise ValueError("give either a `map` or a [random_map] section")
        if not self.seats:
            raise ValueError(f"fewest_players: the map takes {self.seats.stop - 1}; lower it or add spawns")

    @property
    def seats(self) -> range:
        most = max(random_sizes(self.random_map.wide)) if self.random_map else len(read_map(self.map).spawns)
        return range(self.fewest_players or most, most + 1)

    @property
    def has_kicks(self) -> bool:
        return self.start.kick or (self.power_ups is not None and self.power_ups.kick > 0)

    @property
    def has_barrels(self) -> bool:
        return bool(self.random_map.barrels if self.random_map else read_map(self.map).barrels)

    @property
    def has_powers(self) -> bool:
        """Whether players can differ from the classic ones, so that bots must be told how."""
        return self.power_ups is not None or self.start != Start()


class BomberSettings(Settings, frozen=True, kw_only=True, rename="camel"):
    dialect: Dialect = "spec"
    reset_walk_on_tick: bool = False
    wait_tick_done: bool = False
    ticks_per_sec: Annotated[int, Meta(ge=1, le=1000)] = 30

    @property
    def tick_seconds(self) -> float:
        return 1 / self.ticks_per_sec

    @property
    def lead_in(self) -> tuple[float, ...]:
        return tuple(seconds + self.pause_after_countdown for seconds in COUNTDOWN)

    @property
    def pause_after_countdown(self) -> int:
        return 1 if self.dialect == "original" else 0

    @property
    def waits_for_answers(self) -> bool:
        return self.wait_tick_done

    @property
    def fuse_ticks(self) -> int:
        return FUSE_SECONDS * self.ticks_per_sec


BomberSetup = Setup[BomberLevel, BomberSettings]


def read_bmap(stem: str, text: str) -> BomberLevel:
    """A classic map. Its spawns are numbered in reading order, whatever their digits."""
    drawing = text.translate(str.maketrans(dict.fromkeys(digits, "0")))
    layout = read_map(drawing, WALL + CRATE + FLOOR)
    players = f"{len(layout.spawns)} players" if len(layout.spawns) > 1 else "practice alone"
    about = f"Classic rules on a {len(layout.rows[0])} by {len(layout.rows)} map, for {players}."
    title = stem[:_MAX_TITLE].capitalize()
    return BomberLevel(version=1, title=title, about=about, map="\n".join(drawn_rows(drawing).values()))


def layout_of(setup: BomberSetup) -> Layout:
    shares = setup.level.random_map
    if shares is None:
        return read_map(setup.level.map)
    return random_map(setup.random("map"), setup.seats, shares.crates, shares.barrels, shares.wide)


def closing_tick(setup: BomberSetup) -> int:
    return setup.level.walls_close_after * setup.settings.ticks_per_sec


def falling_walls(setup: BomberSetup, rows: Rows) -> dict[int, list[Cell]]:
    duration = CLOSING_SECONDS * setup.settings.ticks_per_sec
    return closing_schedule(len(rows[0]), len(rows), closing_tick(setup), duration)
