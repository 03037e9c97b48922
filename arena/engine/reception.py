"""How a game's protocol meets the host: the host does the I/O, and the game says what the bytes mean."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from arena.engine.lobby import Lobby
from arena.engine.match import AnyMatch
from arena.engine.players import Player, Remote
from arena.engine.setup import Settings

SettingsT_co = TypeVar("SettingsT_co", bound=Settings, covariant=True)


@dataclass(frozen=True)
class Port:
    number: int
    transport: Literal["tcp", "web"]  # "web" is HTTP and WebSocket, and shows the browser view at `/`


class Contact(Protocol):
    """A bot, however it is reached."""

    bot: Remote[Any] | None  # the latest that it has been

    @property
    def address(self) -> str: ...

    @property
    def invited(self) -> bool:
        """Whether the host wants it in the lobby, as a launched bot or an entrant, and starts its match."""

    def note(self, problem: str) -> None:
        """Tell the host's log and screen why something that it sent was ignored."""

    def close(self, reason: str) -> None:
        """End the connection after what was already sent, and log why."""


class Peer(Contact, Protocol):
    """A TCP or WebSocket client. Each send is one write, or one text message; none ever blocks or raises."""

    def send(self, data: bytes) -> None:
        """Send what must arrive. A reader that falls 1 MiB behind is dropped."""

    def send_state(self, data: bytes) -> None:
        """Send what the next state replaces. A slow reader skips it."""

    def close(self, reason: str, code: int = 1008) -> None:
        """As `Contact.close`, with a WebSocket's close code. `Session.closed` follows later."""


class Server(Contact, Protocol):
    """A bot that the host calls over HTTP, on a kept-alive connection, with no redirect or proxy."""

    def call(self, method: str, path: str, body: bytes | None, done: Callable[[bytes | None], None]) -> None:
        """Unless closed by then, `done` gets a 2xx reply's body, or None for a failure, which is noted."""


class Session(Protocol):
    """One client's side of the conversation."""

    def received(self, data: bytes) -> None:
        """Any slice of a TCP stream, or one WebSocket message. A `Refusal` closes the connection."""

    def closed(self) -> None:
        """Called once, whoever closed it."""


@dataclass(frozen=True)
class Request:
    method: str
    path: str  # as sent: still percent-encoded, without the query
    body: bytes
    address: str
    local: bool  # from the host's own machine
    cross_site: bool  # a browser sent it for another site's page


@dataclass(frozen=True)
class Response:
    status: int
    json: bytes = b""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Venue(Protocol[SettingsT_co]):
    """The host, as one game sees it."""

    @property
    def settings(self) -> SettingsT_co: ...

    @property
    def lobby(self) -> Lobby: ...

    @property
    def matches(self) -> Sequence[AnyMatch]:
        """Those counting down or in play, oldest first, apart from the menu's demonstrations."""

    @property
    def attended(self) -> bool:
        """Whether an organiser is there to start matches, as under a plain `arena serve` none is."""

    def start(self, seed: str = "") -> AnyMatch:
        """Start the lobby's match. Afterwards, its players who are still present return to the lobby."""

    def play(self, players: Sequence[Player], level: str = "") -> AnyMatch:
        """Start a match beside the lobby, on the lobby's level unless one is named."""

    def join(self, match: AnyMatch, player: Player) -> None:
        """Add a player to a match on an endless level."""

    def leave(self, player: Player) -> None:
        """Take a player out of the lobby or its match, for good."""

    def stop(self, match: AnyMatch) -> None:
        """End a match without a result."""

    def renamed(self) -> None:
        """A player's name or presence has changed, and the screens should show it."""

    def later(self, seconds: float, action: Callable[[], None]) -> Timer: ...

    def dial(self, address: str, port: int) -> Server: ...

    def watch_url(self, player: Player, peer: Peer) -> str:
        """The page that follows a player from match to match, at an address that the peer can reach."""

    def log(self, news: str) -> None: ...

    def quit(self, files: Mapping[str, str]) -> None:
        """Write files into the working directory, deliver what was sent, and end the program."""


class Reception:
    """A game's protocol, for all its clients and matches. The host calls these; override those that matter.

    A call never comes from within one of the game's own calls to the venue or the lobby.
    """

    def connected(self, peer: Peer) -> Session:
        """A `Refusal` closes the connection."""
        raise NotImplementedError

    def request(self, request: Request) -> Response:
        return Response(404)

    def lobby_changed(self) -> None:
        """Its seats or level have changed, by whoever's doing, or one of the venue's matches is over."""

    def recall(self, bot: Player) -> None:
        """A tournament wants this bot in the lobby. Bring it, if the protocol has it waiting elsewhere."""

    def counting(self, match: AnyMatch, seconds_left: float) -> None:
        """One of the moments in `Settings.lead_in` has come."""

    def ticked(self, match: AnyMatch) -> None:
        """A tick has been played, perhaps the last."""

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        """The match is over, with its players still seated; it has no result if it was stopped.

        This can come before any `counting`. When `restarting`, the same players go straight into a new match.
        """
