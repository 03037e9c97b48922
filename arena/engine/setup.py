"""Everything that is fixed before a match's first tick."""

from abc import abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

MAX_SEED_LENGTH = 256


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A group of keys that a person writes.

    Bound every number with `Meta(ge=, le=)`, which also refuses NaN, and every list with `max_length`:
    a bad value that reaches Chipmunk kills the process. Check across keys in `__post_init__`, raising a
    `ValueError` that says how to fix the file.
    """


class Level(Section, frozen=True, kw_only=True):
    """A level file. Each game adds its own keys."""

    version: Literal[1]
    title: Annotated[str, Meta(min_length=1, max_length=40)]
    about: Annotated[str, Meta(max_length=200)] = ""
    difficulty: Annotated[int, Meta(ge=1, le=5)] = 3  # for a newcomer; a lobby lists the lowest first

    @property
    @abstractmethod
    def seats(self) -> range:
        """The numbers of players that it takes."""

    @property
    def endless(self) -> bool:
        """Whether it has no result, and takes players while it runs."""
        return False


class Settings(Section, frozen=True, kw_only=True):
    """What `--set GAME.KEY=VALUE` changes. Each game adds its own keys, all with defaults."""

    level: str = ""  # a name or a path; empty means the game's default

    @property
    @abstractmethod
    def tick_seconds(self) -> float: ...

    @property
    def lead_in(self) -> tuple[float, ...]:
        """The moments at which the protocol speaks before play, in seconds before the first tick."""
        return ()

    @property
    def waits_for_answers(self) -> bool:
        """Whether a tick is held for the bots' answers even outside lockstep."""
        return False


LevelT = TypeVar("LevelT", bound=Level)
SettingsT = TypeVar("SettingsT", bound=Settings)


def nth_seed(first: str, n: int) -> str:
    """The seeds of a series: 7, 8, 9 or moon, moon-1, moon-2."""
    if n == 0:
        return first
    return str(int(first) + n) if first.isdecimal() else f"{first}-{n}"


@dataclass(frozen=True)
class Setup(Generic[LevelT, SettingsT]):
    level: LevelT
    settings: SettingsT
    seed: str
    seats: int

    def random(self, purpose: str) -> Random:
        """A generator of its own for each purpose, so that one use never shifts another's draws."""
        return Random(f"{self.seed}/{purpose}")
