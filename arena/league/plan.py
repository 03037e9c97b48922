"""A tournament as the organiser set it up, which never changes; or a party's cup, which grows."""

from itertools import count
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


class Controller(Struct, frozen=True):
    screen: str  # the same for one device after a restart
    slot: int


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: Name
    sources: dict[str, Source]  # by game
    # In a party:
    look: int = 0  # a person's
    controller: Controller | None = None  # likewise
    folder: str = ""  # a launched bot's
    has_left: bool = False
    merged_into: int | None = None  # the entrant who has their points, as the roster makes the two one

    @property
    def source(self) -> Source:
        """In a party, where it is the same in all its games."""
        return next(iter(self.sources.values()))


class PartyRound(Struct, frozen=True):
    game: str
    level: str
    people: tuple[int, ...] = ()  # the entrants who were there as it began, in the order of their turns
    groups: tuple[tuple[int, ...], ...] = ()  # by seat, those of each match that has begun
    over: bool = False

    @property
    def dealt(self) -> set[int]:
        return {entrant for group in self.groups for entrant in group}


class Plan(Struct, frozen=True, kw_only=True):
    version: Literal[2] = 2
    name: Name
    format: Format | Literal["party"]
    levels: dict[str, str]  # by game, in the order of play: one game, or a pentathlon's; "" is the default
    entrants: Annotated[list[Entrant], Meta(max_length=MAX_ENTRANTS)]  # the top seed first
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = 1  # for each pairing or heat; a knockout's best-of
    seed: Name = "1"
    unseen: bool = False  # play games between bots alone flat out, off the big screen
    lockstep: bool = False  # in unseen games, wait for slow bots rather than predict real time
    patience: Annotated[int, Meta(ge=1, le=3600)] = 60  # seconds until an absent entrant forfeits
    settings: tuple[str, ...] = ()  # as given to --set, so that it resumes under the same rules
    # In a party, whose cup has `games` rounds:
    rounds: tuple[PartyRound, ...] = ()
    voting: bool = True
    began: float = 0.0  # seconds since 1970
    earlier_rounds: dict[str, int] = {}  # by game, those played in the evening's earlier cups

    def bots(self, game: str) -> list[int]:
        """The entrants that are there for a party's round of that game."""
        entrants = enumerate(self.entrants)
        return [
            n
            for n, each in entrants
            if game in each.sources and each.source.kind == "connected" and not each.has_left
        ]


def looks_of(plan: Plan) -> list[int]:
    """By a party's entrant. Bots take the first that people leave, and the house's entrant the next."""
    own = {each.look for each in plan.entrants if each.controller and not each.has_left}
    left = (look for look in count() if look not in own)
    looks = [each.look if each.controller or each.has_left else next(left) for each in plan.entrants[1:]]
    return [next(left), *looks]
