"""A tournament as the organiser set it up. Stored as it is, and never changed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_ENTRANTS = 64
MAX_GAMES = 99

Format = Literal["round-robin", "knockout", "heats", "pentathlon"]
Name = Annotated[str, Meta(min_length=1, max_length=60)]


class Source(Struct, frozen=True):
    """Who plays for an entrant."""

    kind: Literal["person", "connected", "folder", "house"]
    value: str = ""  # a bot's folder, a house bot's skill, or else a contestant's id; a new person has none


class Entrant(Struct, frozen=True):
    name: Name
    sources: dict[str, Source]  # by game


class Plan(Struct, frozen=True, kw_only=True):
    version: Literal[2] = 2
    name: Name
    format: Format
    levels: dict[str, str]  # by game, in the order of play: one game, or a pentathlon's; "" is the default
    entrants: Annotated[list[Entrant], Meta(min_length=2, max_length=MAX_ENTRANTS)]  # the top seed first
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = 1  # for each pairing or heat; a knockout's best-of
    seed: Name = "1"
    unseen: bool = False  # play games between bots alone flat out, off the big screen
    lockstep: bool = False  # in unseen games, wait for slow bots rather than predict real time
    patience: Annotated[int, Meta(ge=1, le=3600)] = 60  # seconds until an absent entrant forfeits
    settings: tuple[str, ...] = ()  # as given to --set, so that it resumes under the same rules
