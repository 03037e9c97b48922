"""What a host and its screens say to each other: JSON over the WebSocket at `PATH`.

The organiser's window, a guest's window and a browser all speak it. They differ only in what they prove.
`wording.py` fills in the fields that are words for people to read.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from arena.engine.guide import Briefing, Guide, Skill
from arena.engine.pad import Button
from arena.engine.scene import Cue, Scene, Stage
from arena.link import league as league
from arena.link import party as party
from arena.link import roster as roster
from arena.link import workshop as workshop
from arena.link.base import MAX_SLOTS as MAX_SLOTS
from arena.link.base import Message as Message
from arena.link.base import Order as Order
from arena.link.base import PlayerInfo as PlayerInfo
from arena.link.base import Slot

PATH = "/arena/link"
VERSION = 2
WEB_PORT = 8080
SERVICE = "_arena._tcp.local."

Role = Literal["watcher", "guest", "organiser"]
Phase = Literal["warm-up", "countdown", "playing", "paused", "finished", "stopped"]
LIVE_PHASES = ("warm-up", "countdown", "playing", "paused")
# How much of each frame a screen wants: all of it, what a phone's Wi-Fi can carry, or no shapes at all.
Detail = Literal["full", "phone", "status"]

HOLD_REPEAT_SECONDS = 0.5


# From any screen


class Hello(Message, frozen=True):
    """The first message; send it again to offer a join code. Answered by `Welcome` and an `Overview`."""

    version: int = VERSION
    secret: str = ""  # makes an organiser
    code: str = ""  # makes a guest
    ticket: str = ""  # from an earlier `Welcome`: resumes that screen's role and seats, from the same address
    # A secret that a browser or a guest's window keeps for ever: it makes its people the same contestants.
    device: Annotated[str, Meta(max_length=64)] = ""


class Watch(Message, frozen=True):
    """Replaces what this screen watches. Each match answers with an `Opening`, then its `Frame`s."""

    matches: Annotated[list[int], Meta(max_length=party.MAX_SIDE_BY_SIDE)] = []
    demos: Annotated[list[str], Meta(max_length=16)] = []  # games, played by house bots while watched
    preview: str = ""  # a game: its lobby's level, as one still frame whenever it changes
    stills: Annotated[list[str], Meta(max_length=16)] = []  # each "GAME/LEVEL", as one frame
    detail: Detail = "full"


# From a guest or the organiser


class Sit(Message, frozen=True):
    """Put a person in a game's lobby, out of any other seat. In the same game again, only renames."""

    game: str
    slot: Slot
    name: str


class Stand(Message, frozen=True):
    slot: Slot


class Hold(Message, frozen=True):
    """All the buttons that a person now holds.

    Send it on every change, and every `HOLD_REPEAT_SECONDS` while any is held: else the host lets go of them.
    """

    slot: Slot
    buttons: frozenset[Button]


class SetReady(Message, frozen=True):
    """Ends a warm-up, or a lobby's wait without an organiser, once all its people have sent it."""

    slot: Slot
    ready: bool = True


# From the organiser alone


class AddHouseBot(Order, frozen=True):
    game: str
    skill: Skill | None = None  # None suits whoever is in the lobby
    stand_in: bool = False  # comes only if one player is alone, and makes way for the next who comes


class SetSkill(Order, frozen=True):
    player: int
    skill: Skill


class Remove(Order, frozen=True):
    player: int
    ban: bool = False  # its address too, until the host ends


class ChooseLevel(Order, frozen=True):
    game: str
    level: str


class ChooseSeed(Order, frozen=True):
    game: str
    seed: str  # empty draws a fresh one for each match


class Lock(Order, frozen=True):
    game: str
    locked: bool


class Start(Order, frozen=True):
    """Start the lobby's match. Its players return to the lobby after it, and the winner stays on."""

    game: str


class Rematch(Order, frozen=True):
    """Start a finished match's players again, ahead of any who are waiting in its lobby."""

    match: int


class Pause(Order, frozen=True):
    match: int
    paused: bool


class Restart(Order, frozen=True):
    """Stop a match, and start a new one with the same players. A saved launched bot runs afresh."""

    match: int


class Stop(Order, frozen=True):
    match: int


class Feature(Order, frozen=True):
    """Choose the match for the big screen, which browsers also show unless they choose their own."""

    match: int


class OpenLan(Order, frozen=True):
    open: bool


ToHost = (
    Hello | Watch | Sit | Stand | Hold | SetReady | AddHouseBot | SetSkill | Remove | ChooseLevel | ChooseSeed
    | Lock | Start | Rematch | Pause | Restart | Stop | Feature | OpenLan | workshop.Orders | league.Orders
    | league.Ready | roster.Orders | party.ToHost
)  # fmt: skip


# From the host


class LevelInfo(Struct, frozen=True):
    name: str
    title: str
    about: str
    problem: str = ""  # why the file does not load
    max_seats: int = 0


class LobbyInfo(Struct, frozen=True):
    game: str
    ports: list[int]
    problem: str  # why bots cannot connect, with the remedy
    levels: list[LevelInfo]  # friendliest first; anyone but the organiser is told only of the chosen one
    level: str
    briefing: Briefing
    starts_on_ready: bool  # no organiser is there, so its people start the match with `SetReady`
    seed: str
    locked: bool
    min_seats: int  # house bots make up the number
    max_seats: int
    players: list[PlayerInfo]
    # For the organiser alone.
    folders: list[workshop.FolderInfo] = []
    launches: list[workshop.BotInfo] = []  # those not in a seat: on their way, or gone
    heading: str = ""  # over its players, such as "Players · 2 of 4"
    waiting: str = ""  # such as "2 waiting"; empty if only house bots are


class Placing(Struct, frozen=True):
    seat: int
    rank: int
    score: float
    reason: str
    place: str = ""  # such as "2nd"
    score_text: str = ""


class MatchInfo(Struct, frozen=True):
    """One match. It stays listed for a while after its end, and for as long as it is watched."""

    id: int
    game: str
    level: str  # its title
    seed: str  # in a tournament, which plays it again, told to the organiser alone
    phase: Phase
    from_lobby: bool
    players: list[PlayerInfo]  # by seat
    podium: list[Placing]  # best first; empty until it has finished
    speed: float = 1.0
    unseen: bool = False  # a tournament's game between bots, which runs too fast to watch
    number: int = 0  # for people to read: it counts from 1 in each host, where `id` never repeats
    remark: str = ""  # why it is not rated, such as "Practice: not rated"
    state: str = ""  # its phase, in a word
    headline: str = ""  # once it has finished, such as "Ann wins"
    briefing: Briefing | None = None  # while people are in it
    in_party: bool = False
    next_up: str = ""  # once it has finished, if its lobby now seats others: such as "Ann v Cy"


class Network(Struct, frozen=True):
    lan: bool
    address: str  # that others should use: this machine's on the LAN, or 127.0.0.1
    web_port: int
    problem: str  # why the browser view is not there
    join_code: str  # told to the organiser alone
    join_url: str  # likewise; it has the code in it, for the QR code


class Welcome(Message, frozen=True):
    screen: int
    role: Role
    ticket: str
    games: dict[str, Guide]
    port_offset: int
    home: str  # the game on whose own port the screen connected, if any


class OnShow(Struct, frozen=True):
    """What the big screen and the browser's front page show: one of these, or a party and its first match."""

    match: int | None = None  # in play, or finished and so on its podium
    board: bool = False  # the tournament's
    demo: str = ""  # a game, played by house bots
    party: bool = False


class Overview(Message, frozen=True):
    """Sent whenever any of it changes."""

    lobbies: list[LobbyInfo]
    matches: list[MatchInfo]  # oldest first, without demonstrations
    featured: int | None
    network: Network
    lockstep: bool = False
    deadline: float = 1.0
    on_show: OnShow = OnShow()


class Opening(Message, frozen=True):
    """Replaces all that a screen knew of the channel. Sent again if the players change."""

    channel: str  # "match:7", "demo:orbit", "preview:orbit", "still:orbit/belt" or "replay"
    stage: Stage
    players: list[PlayerInfo]  # by seat


class Frame(Message, frozen=True):
    """A slow screen skips frames, and none gets more than about 60 a second of a channel."""

    channel: str
    tick: int
    seconds: float  # until the next frame is due, which is the time to glide to this one
    countdown: int  # whole seconds left; 0 in play
    scene: Scene
    cues: list[Cue]
    warm_up: int = 0  # whole seconds left of the warm-up, if this is a frame of one


class Notice(Message, frozen=True):
    """Why a message was refused. The organiser also gets what the log says of bots and matches."""

    text: str
    problem: bool = True
    of_bot: bool = False  # something that a bot did wrong: for the inspector and the list, never a banner


class Goodbye(Message, frozen=True):
    """The screen was sent away and must not reconnect, or the host is ending on purpose."""

    reason: str
    ending: bool = False  # a browser then waits for the next host at this address


ToScreen = (
    Welcome
    | Overview
    | Opening
    | Frame
    | Notice
    | Goodbye
    | workshop.Inspection
    | league.News
    | roster.Listing
    | party.Party
)
