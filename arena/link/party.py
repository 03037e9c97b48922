"""The party: people join once, and play cups of short rounds across the games."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from arena.link.base import Message, Order, PlayerInfo, Slot

MAX_PEOPLE = 16
MAX_SIDE_BY_SIDE = 9
MAX_ROUNDS = 15

Stage = Literal[
    "closed",
    "gathering",  # before a cup, or in one that was stopped; `StartCup` goes on
    "playing",  # `matches` run side by side, from their warm-ups to their ends
    "podium",  # of `matches`; then comes the round's next turn, or the vote, or the champion
    "voting",  # the scoreboard, and the `choices` for the next round
    "champion",  # until `StartCup` begins another
]


# From a guest or the organiser


class JoinParty(Message, frozen=True):
    """At any stage. It renames or replaces whoever is at the slot, unless the two are to `share` it."""

    slot: Slot
    name: str
    share: bool = False


class LeaveParty(Message, frozen=True):
    """A screen's own people, or from the organiser any person or bot. Their points are kept for them."""

    entrant: int


class Vote(Message, frozen=True):
    """For all who share the slot. It also says that they are ready for the next round."""

    slot: Slot
    game: str


# From the organiser alone


class OpenParty(Order, frozen=True):
    """This evening's party comes back with its people and its cup, if there was one."""

    go_on: bool = False  # with an unfinished cup, by itself, once people have had time to reconnect


class StartCup(Order, frozen=True):
    """Go on with the unfinished cup, or else begin one. A cup keeps at least one round still to play."""

    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 5
    voting: bool = True  # else each game is drawn
    afresh: bool = False  # give up the unfinished cup


class PauseParty(Order, frozen=True):
    """Holds its matches and its clock."""

    paused: bool


class StopCup(Order, frozen=True):
    """Back to gathering. Matches in play are stopped, and are played again if the cup goes on."""


class NextCup(Order, frozen=True):
    """After a champion, back to gathering."""


class CloseParty(Order, frozen=True):
    """Put it away. `OpenParty` brings it back."""


ToHost = JoinParty | LeaveParty | Vote | OpenParty | StartCup | PauseParty | StopCup | NextCup | CloseParty


# From the host


class Member(Struct, frozen=True, kw_only=True):
    entrant: int
    # Its `id` and `seat` mean nothing. `present` is False while it is away.
    # Its `note` is such as "Away", "Left", "Playing", "Up next" or "Plays Orbit".
    player: PlayerInfo
    rank: int  # 0 until the cup has a result
    place: str  # such as "2nd"
    points: int
    gained: int  # of those, in the latest round
    has_left: bool  # and is listed only for their points
    turn: str = ""  # for their own screen while they wait, such as "You join the next round"
    vote: str = ""  # a game


class Choice(Struct, frozen=True):
    game: str
    level: str  # its name, as `Watch.stills` takes it
    title: str  # the level's
    goal: str


class Party(Message, frozen=True, kw_only=True):
    """Sent to every screen whenever it changes, and on arrival."""

    stage: Stage = "closed"
    title: str = ""  # such as "Round 2 of 5" or "Final round: double points"; in a vote, of the next round
    members: list[Member] = []  # best first; before any result, as they joined
    games: list[str] = []  # of the cup's rounds so far, the one in play included
    rounds: int = 5
    voting: bool = True
    unfinished: bool = False  # a cup has begun and has no champion yet
    paused: bool = False
    matches: list[int] = []  # their `MatchInfo.id`s, while playing and on the podium
    choices: list[Choice] = []  # up to three; only one if the game is drawn
    seconds_left: int | None = None  # of the vote, or until an unfinished cup goes on by itself
    up_next: str = ""  # where people take turns: such as "Up next: Ann, Bo"
    tally: str = ""  # such as "People 2 : 1 Bots"; empty until the two have met
    headline: str = ""  # at the end, such as "Ann is the champion"
