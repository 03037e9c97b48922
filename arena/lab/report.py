"""A game of a series: what is asked for, and what came of it."""

from dataclasses import dataclass, field
from pathlib import Path

from arena.engine.request import Pace
from arena.engine.setup import Level, Settings, Setup
from arena.lab.series_bots import SeriesBot
from arena.league.records import Record


@dataclass(frozen=True)
class SeriesMatch:
    game: str
    level_name: str
    setup: Setup[Level, Settings]
    bots: tuple[SeriesBot, ...]
    pace: Pace
    data_dir: Path
    recorded: bool
    number: int = 0
    absent: tuple[str, ...] = ()  # bots that forfeit without being launched
    skippers: tuple[str, ...] = ()  # bots that are known not to answer every state

    @property
    def shares_machine(self) -> bool:
        return all(bot.folder.shares_machine for bot in self.bots if bot.folder)

    @property
    def by_seat(self) -> tuple[SeriesBot, ...]:
        """They move round by one with each game."""
        shift = self.number % len(self.bots)
        return self.bots[-shift:] + self.bots[:-shift]


@dataclass(frozen=True)
class Finish:
    name: str
    rank: int
    score: float
    seat: int  # from 1
    reason: str
    forfeit: str | None  # its cause


@dataclass(frozen=True)
class Timing:
    """Of the answers that one bot was waited for in one game, in seconds."""

    typical: float
    slowest: float


@dataclass(frozen=True)
class Report:
    planned: SeriesMatch
    finishes: list[Finish]  # in the bots' order
    ticks: int = 0
    state_hash: str = ""
    record: Record | None = None  # None if too few came to play, or stayed
    replay: Path | None = None
    timings: dict[str, Timing] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    overdue: tuple[str, ...] = ()  # bots that were waited for in vain
    slow: tuple[str, ...] = ()  # bots for whose sake it went on in real time
    skippers: tuple[str, ...] = ()  # those of them that do not answer every state

    @property
    def is_void(self) -> bool:
        return all(finish.forfeit for finish in self.finishes)
