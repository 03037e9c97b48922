"""The contestants that a host knows. All of it is for the organiser alone."""

from typing import Literal

from msgspec import Struct

from arena.link.base import Message, Order


class AskRoster(Order, frozen=True):
    """Answered by `Listing`, as are the other two orders unless a `Notice` refuses them."""


class Rename(Order, frozen=True):
    contestant: str
    name: str


class Merge(Order, frozen=True):
    """`into` keeps its name and gains the other's matches, and the ratings are worked out again."""

    contestant: str
    into: str


class ContestantInfo(Struct, frozen=True):
    id: str
    name: str
    kind: Literal["person", "bot", "house"]
    origin: str  # how the host knows it, such as "Connects from 192.168.1.7 as ace"
    here: bool
    played: int  # stored matches, rated or not


class Listing(Message, frozen=True):
    contestants: list[ContestantInfo]  # those who are here first, then by name


Orders = AskRoster | Rename | Merge
