"""Tournaments, leaderboards and replays."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from arena.league.board import Board, BoardMatch
from arena.league.plan import Plan, Source
from arena.league.records import Played, Rating
from arena.link.base import Message, Order, PlayerInfo, Slot

REPLAY_CHANNEL = "replay"
REPLAYS_A_PAGE = 50

# Tournaments: the host runs one at a time


class AskEntrants(Order, frozen=True):
    """Answered by `Entrants`."""


class BeginTournament(Order, frozen=True):
    plan: Plan


class ResumeTournament(Order, frozen=True):
    name: str
    paused: bool = False


class PauseTournament(Order, frozen=True):
    """Holds the next match and the forfeit countdown, and pauses the match in play."""

    paused: bool


class CloseTournament(Order, frozen=True):
    """Put it away. It can be resumed."""


class CorrectGame(Order, frozen=True):
    key: str  # as in `BoardMatch`
    ranks: tuple[int | None, ...] | None  # as in `BoardMatch`; None has the game played again


class Disqualify(Order, frozen=True):
    entrant: int
    disqualified: bool = True


class Ready(Message, frozen=True):
    """From a guest or the organiser: the person at this slot is that entrant, and ready for the next game."""

    slot: Slot
    entrant: int


class Candidate(Struct, frozen=True):
    name: str
    game: str
    source: Source
    address: str = ""  # a connected bot's


class Entrants(Message, frozen=True):
    candidates: list[Candidate]  # the bots that are connected, and those in the bots folder
    saved: list[str]  # the names of earlier tournaments, the latest first


class Awaited(Struct, frozen=True):
    entrant: int
    person: bool  # who must send `Ready`; else a bot that must connect
    ready: bool
    player: PlayerInfo | None = None  # a person who is ready, and so waits in no lobby


class UpNext(Struct, frozen=True):
    """The game that is gathering or in play, or else the first that is still to be played."""

    match: BoardMatch
    round: int  # its place in its event's rounds
    bout: int  # and in that round's bouts
    state: str  # "Up next", "Playing now" or "Paused"
    occasion: str  # such as "Semi-finals, game 2"


class EventWords(Struct, frozen=True):
    winners: str  # empty until it is over
    note: str  # for its tab: its format, or who won it


class RunnersUp(Struct, frozen=True):
    rank: int
    place: str  # such as "2nd"
    lines: list[str]  # one or two: their names, or one name and how many more there are


class Champions(Struct, frozen=True):
    caption: str  # such as "Joint champions"
    names: str
    feat: str  # such as "The best of 8, with 6½ points"
    runners_up: list[RunnersUp]


class Tournament(Message, frozen=True):
    """Sent to every screen whenever it changes, and on arrival. Without a plan, none is open."""

    plan: Plan | None = None
    board: Board | None = None
    up_next: str = ""  # the key of the match that is gathering or in play
    awaited: list[Awaited] = []  # by seat, while it gathers
    seconds_left: int | None = None  # until those who are not ready forfeit
    match: int | None = None  # its `MatchInfo.id`, while it is in play and seen
    paused: bool = False
    last_match: int | None = None  # of the latest game that was seen, even if it is over
    subtitle: str = ""  # such as "Knockout · 8 entrants"
    events: list[EventWords] = []  # in the board's order
    next: UpNext | None = None
    countdown: str = ""  # `seconds_left`, as a clock shows it
    urgent: bool = False  # the countdown is nearly over
    champions: Champions | None = None  # once it is over


# Results


class AskLeaderboard(Order, frozen=True):
    """Answered by `Leaderboard`."""

    game: str
    contestant: str = ""  # whose history


class Export(Order, frozen=True):
    """Write every result to a new file in the data folder. A `Notice` says where."""

    format: Literal["csv", "json"]


class Leaderboard(Message, frozen=True):
    game: str
    ratings: list[Rating]  # best first
    contestant: str
    history: list[Played]  # the latest first


# Replays


class AskReplays(Order, frozen=True):
    """Answered by `Replays`."""

    game: str = ""  # only this game's
    skip: Annotated[int, Meta(ge=0)] = 0


class DeleteReplay(Order, frozen=True):
    path: str  # as in `ReplayInfo`


class OpenReplay(Order, frozen=True):
    """Plays on `REPLAY_CHANNEL`, and is answered by `ReplayOpened`. Give a file or a finished match."""

    path: str = ""
    match: int | None = None
    last_seconds: Annotated[float, Meta(ge=0, le=3600)] = 0.0  # start this long before the end


class Seek(Order, frozen=True):
    tick: int | None = None  # None goes on from where it is; `Frame.tick` says where that is
    speed: Annotated[float, Meta(ge=0, le=64)] = 1.0  # 0 pauses


class CloseReplay(Order, frozen=True):
    pass


class ReplayInfo(Struct, frozen=True):
    path: str
    game: str  # empty if the file cannot be read
    title: str  # the level's, or why it cannot be read
    players: list[str]
    began: float  # seconds since 1970
    size: int


class Replays(Message, frozen=True):
    game: str  # as it was asked for
    replays: list[ReplayInfo]  # one page, the latest first
    skip: int
    count: int
    size: int  # of all of them, in bytes
    folder: str


class Mark(Struct, frozen=True):
    tick: int
    text: str


class ReplayOpened(Message, frozen=True):
    game: str
    title: str
    ticks: int
    tick_seconds: float
    marks: list[Mark]
    cut_short: bool


class ReplayStopped(Message, frozen=True):
    """It cannot be opened, or cannot go on from here. A `Notice` has just said why."""


Orders = (
    AskEntrants | BeginTournament | ResumeTournament | PauseTournament | CloseTournament | CorrectGame
    | Disqualify | AskLeaderboard | Export | AskReplays | DeleteReplay | OpenReplay | Seek | CloseReplay
)  # fmt: skip
News = Entrants | Tournament | Leaderboard | Replays | ReplayOpened | ReplayStopped
