"""What is kept of finished matches."""

from msgspec import Struct


class Entry(Struct, frozen=True):
    """One seat of a finished match."""

    name: str
    kind: str
    rank: int
    score: float
    reason: str
    contestant: str  # its id
    rated: bool


class Record(Struct, frozen=True):
    game: str
    level: str
    seed: str
    ticks: int
    ended: float  # seconds since 1970
    replay: str  # the file's name, if there is one
    purpose: str
    entries: list[Entry]


class Rating(Struct, frozen=True):
    name: str
    rating: float  # openskill's mean less three deviations, so that it takes games to climb
    played: int
    won: int
    contestant: str


class Played(Struct, frozen=True):
    """One match in a contestant's history."""

    ended: float
    level: str
    rank: int
    players: int
    score: float
    rating: float  # after it
    replay: str
