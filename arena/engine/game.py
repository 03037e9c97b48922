"""The fixed description of a game: all that the rest of Arena knows about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, TypeVar

from arena.engine.auto_start import AutoStart
from arena.engine.guide import Briefing, Guide, Skill
from arena.engine.learning import Learning
from arena.engine.pad import Button, Pad
from arena.engine.scene import Cue, Scene, Stage
from arena.engine.setup import LevelT, SettingsT, Setup
from arena.engine.world import CommandT, Event, SnapshotT, World

ViewT = TypeVar("ViewT")


@dataclass(frozen=True)
class Port:
    number: int
    transport: Literal["tcp", "web"]  # "web" is HTTP and WebSocket, and shows the browser view at `/`


@dataclass(frozen=True, kw_only=True)
class Game(Generic[LevelT, SettingsT, SnapshotT, CommandT, ViewT]):
    name: str
    guide: Guide
    briefing: Callable[[LevelT, SettingsT], Briefing]

    level_type: type[LevelT]
    default_level: str
    series_level: str = ""  # the default of `arena match`, where the other does not vary with the seed
    # For people, each lasting 60 to 120 seconds. The first is the friendly level, on which a lobby opens.
    party_levels: tuple[str, ...]
    mixed_level: str  # as short, for people and external bots together: old bots' own physics hold on it
    plain_seed: Callable[[str], str] = lambda seed: seed  # one spelling for all seeds that mean the same
    # Readers for level files other than TOML, by suffix: (the file's stem, its text) -> level.
    level_formats: Mapping[str, Callable[[str, str], LevelT]] = field(default_factory=dict)
    settings_type: type[SettingsT]
    # The original server's flags, as "key" for one that takes a value or else "key=value".
    flags: Mapping[str, str] = field(default_factory=dict)

    world: Callable[[Setup[LevelT, SettingsT]], World[SnapshotT, CommandT]]
    # For msgspec, which stores both.
    snapshot_type: Any
    command_type: Any
    coarse: Callable[[SnapshotT], SnapshotT] = lambda snapshot: snapshot  # rounded, to keep replays small
    weaves_replays: bool = False  # halves them if snapshots are long arrays whose items keep their places

    stage: Callable[[Setup[LevelT, SettingsT]], Stage]
    scene: Callable[[Setup[LevelT, SettingsT], SnapshotT], Scene]
    cue: Callable[[Event], Cue | None]
    colour_of: Callable[[str], str | None] = lambda name: None  # where a name asks for a colour

    controls: Callable[[Setup[LevelT, SettingsT], Pad, SnapshotT, int], Sequence[CommandT]]
    # What a first-time player in a seat means to hold on seeing a snapshot. The bench adds delay and slips.
    newcomer: Callable[[Setup[LevelT, SettingsT], int, Random], Callable[[SnapshotT], frozenset[Button]]]
    # No more than the protocol tells a seat, or None on a tick when it tells nothing.
    view: Callable[[Setup[LevelT, SettingsT], SnapshotT, int], ViewT | None]
    house_bots: Mapping[Skill, Callable[[Random], Callable[[ViewT], Sequence[CommandT]]]]
    learning: Learning | None = None

    ports: tuple[Port, ...]
    # Given the host's settings and the level that they choose.
    auto_start: Callable[[SettingsT, LevelT], AutoStart] = lambda settings, level: AutoStart()
    wire_name: Callable[[str], str] = lambda name: name  # a launched bot's name, as the protocol allows it
    messages_a_second: float | None = None  # the protocol's limit
    unknown_message: bytes = b""  # well formed, but of no type that exists; `arena check` sends it
    # The default level, changed so that messages which come late in a game come early for its fewest players.
    hurried_level: Callable[[LevelT], LevelT] | None = None
    one_connection: bool = False  # for all the matches of a tournament's pairing, with no reconnecting
    # Where the protocol's coordinates are not the scene's.
    y_up: bool = False
    mirrored_seats: tuple[int, ...] = ()


AnyGame = Game[Any, Any, Any, Any, Any]
