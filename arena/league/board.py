"""A tournament as it stands. Entrants are numbered by their place in the plan."""

from typing import Literal

from msgspec import Struct

Ranks = tuple[int | None, ...]  # by seat: 1 is best, and None is a forfeit


class BoardMatch(Struct, frozen=True):
    """One game of a bout."""

    key: str
    game: str
    seats: tuple[int, ...]
    seed_number: int  # the games of a bout that share this share a seed
    ranks: Ranks | None  # None until it is played


class BoutRow(Struct, frozen=True, array_like=True, gc=False):
    """One line of a bout's card. It is sent as an array, because a board can have thousands."""

    entrant: int | None
    score: str  # such as "1½", "bye" or "forfeit"; empty until the bout has begun
    fate: Literal["", "through", "out"]


class Bout(Struct, frozen=True):
    """A pairing or a heat."""

    entrants: list[int | None]  # None is a place that an earlier bout has yet to fill; alone, one has a bye
    points: list[float]  # in the same order
    matches: list[BoardMatch]
    through: list[int]  # who won it or went through, once it is over
    over: bool
    rows: list[BoutRow] = []
    title: str = ""  # such as "Heat 2"; empty if its round's title serves


class Round(Struct, frozen=True):
    title: str
    bouts: list[Bout]


class Standing(Struct, frozen=True):
    entrant: int
    rank: int
    points: float
    record: str  # in a few words, such as "3 won, 1 drawn, 0 lost" or "Semi-finals"
    disqualified: bool = False
    points_text: str = ""
    places: list[str] = []  # in a pentathlon's cup, by event: such as "2nd", or empty until that is over


class Event(Struct, frozen=True):
    """A tournament in one game."""

    game: str
    format: str  # "round-robin", "knockout" or "heats"
    rounds: list[Round]
    standings: list[Standing]  # best first
    over: bool


class Board(Struct, frozen=True):
    events: list[Event]  # one, or a pentathlon's
    standings: list[Standing]  # best first; once it is over, rank 1 is the champion
    over: bool
