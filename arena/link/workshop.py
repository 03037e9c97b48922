"""Making, launching, inspecting and debugging bots. All of it is for the organiser alone."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from arena.link.base import Message, Order

Language = Literal["python", "javascript"]
BotState = Literal["building", "launched", "connected", "playing", "gone"]
Speed = Annotated[float, Meta(ge=0.01, le=1000)]


class NewBot(Order, frozen=True):
    """Write a starter into the bots folder. A `Notice` says where."""

    game: str
    name: str
    language: Language


class LaunchBot(Order, frozen=True):
    """Run a folder's bot and seat it, afresh for each match, until it is removed or dropped."""

    game: str
    folder: str  # as in `FolderInfo`


class DropBot(Order, frozen=True):
    bot: int  # as in `BotInfo`; it must be a launched one


class Inspect(Order, frozen=True):
    """While on, an `Inspection` comes a few times a second."""

    on: bool = True
    bot: int | None = None  # the one to show in detail


class Step(Order, frozen=True):
    """Pause a match, or if it is paused, play one tick."""

    match: int


class SetSpeed(Order, frozen=True):
    match: int
    speed: Speed


class SetLockstep(Order, frozen=True):
    """For every match, those in play included."""

    lockstep: bool
    deadline: Annotated[float, Meta(ge=0, le=3600)]  # 0 lifts it, so that a bot can sit at a breakpoint


Orders = NewBot | LaunchBot | DropBot | Inspect | Step | SetSpeed | SetLockstep


class FolderInfo(Struct, frozen=True):
    folder: str
    name: str
    problem: str = ""  # why it cannot be launched


class BotInfo(Struct, frozen=True, kw_only=True):
    id: int
    game: str
    name: str  # empty for a connection that has not joined
    state: BotState
    why: str = ""  # it is gone
    launched: bool = False
    folder: str = ""  # a launched one's path
    awaited: bool = False  # its match's next tick waits for its answer
    # A launched bot is started afresh after each match. Until it plays again or is saved,
    # the figures, lines and output are those of its `last_match`, and `fault` is what cut that short.
    last_match: bool = False
    fault: str = ""
    error: str = ""  # once it has failed, the line of its output that most likely says why
    player: int | None = None  # its `PlayerInfo.id`
    address: str = ""
    median_ms: float | None = None  # from a state to its answer
    slowest_ms: float | None = None
    asked: int = 0  # states of its latest match
    missed: int = 0  # those that it had not answered when the next was due
    rate: float = 0.0  # messages a second
    rate_limit: float | None = None
    problems: int = 0  # how many of its messages were ignored


class Line(Struct, frozen=True):
    kind: Literal["sent", "received", "problem"]  # sent to the bot, received from it, or why that was ignored
    text: str


class Inspection(Message, frozen=True):
    bots: list[BotInfo]
    bot: int | None  # whom the rest is about
    lines: list[Line]  # the latest, oldest first
    problems: list[str]  # kept for longer than the lines
    output: list[str]  # a launched bot's stdout and stderr
    folder: str = ""  # the path of the bots folder
