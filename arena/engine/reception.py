"""How a game's protocol meets the host: the host does the I/O, and the game says what the bytes mean."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from arena.engine.clock import Timer
from arena.engine.lobby import Lobby
from arena.engine.match import AnyMatch, Player
from arena.engine.purpose import Purpose
from arena.engine.remote import Contact, Remote
from arena.engine.setup import Settings, SettingsT

SettingsT_co = TypeVar("SettingsT_co", bound=Settings, covariant=True)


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
    namespace: int = 0  # as in `Contact`


@dataclass(frozen=True)
class Response:
    status: int
    json: bytes = b""


class GameHost(Protocol[SettingsT_co]):
    """The host, as one game sees it.

    A game reports that a bot has joined, dropped or left here, and its commands and answers on the `Remote`.
    """

    @property
    def settings(self) -> SettingsT_co:
        """The host's own. A match has its own in its setup."""

    @property
    def lobby(self) -> Lobby: ...

    @property
    def matches(self) -> Sequence[AnyMatch]:
        """Those counting down or in play, oldest first, apart from demonstrations."""

    @property
    def starts_matches(self) -> bool:
        """Whether the lobby's matches now start with nobody pressing Start."""

    def joined(self, bot: Remote[Any]) -> None:
        """It is here under its `claim`, whether new, renamed or back. `place` may refuse it."""

    def dropped(self, bot: Remote[Any]) -> None:
        """It is out of reach. It keeps its seat in a match, in case it joins again."""

    def left(self, player: Player) -> None:
        """It is gone, from the lobby or its match too."""

    def is_free(self, bot: Remote[Any]) -> bool:
        """Whether it is here, in no lobby or match, and neither launched nor entered in a tournament."""

    def settings_for(self, contact: Contact) -> SettingsT_co:
        """Those of the match that it plays in or was launched for, or else the host's own."""

    def start(self, seed: str = "") -> object:
        """Start the lobby's match. Afterwards, its players who are still here return to the lobby."""

    def play(self, players: Sequence[Player], purpose: Purpose, level: str = "") -> object:
        """Start a match beside the lobby, on the level of a lobby of bots unless one is named."""

    def add_to(self, match: AnyMatch, player: Player) -> None:
        """Add a player to a match on an endless level."""

    def stop(self, match: AnyMatch) -> None:
        """End a match without a result."""

    def later(self, seconds: float, action: Callable[[], None]) -> Timer: ...

    def dial(self, address: str, port: int) -> Server: ...

    def watch_url(self, player: Player, peer: Peer) -> str:
        """The page that follows a contestant from match to match, at an address that the peer can reach."""

    def log(self, news: str) -> None: ...

    def quit(self, files: Mapping[str, str]) -> None:
        """Write files into the working directory, deliver what was sent, and end the program."""


class Reception(Generic[SettingsT]):
    """A game's protocol, for all its clients and matches. The host calls these; override those that matter.

    Only `place` can come from within one of the game's own calls to the host: from `joined`.
    """

    def __init__(self, host: GameHost[SettingsT]) -> None:
        self.host = host

    def connected(self, peer: Peer) -> Session:
        """A `Refusal` closes the connection."""
        raise NotImplementedError

    def request(self, request: Request) -> Response:
        return Response(404)

    def place(self, bot: Any) -> None:
        """One of its bots is free. Find it a match as the protocol dictates, or raise a `Refusal`."""
        self.host.lobby.add(bot)

    def lobby_changed(self) -> None:
        """Its seats, level or lock have changed, by whoever's doing, or one of the game's matches is over."""

    def counting(self, match: AnyMatch, seconds_left: float) -> None:
        """One of the moments in `Settings.lead_in` has come."""

    def ticked(self, match: AnyMatch) -> None:
        """A tick has been played, perhaps the last."""

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        """The match is over, with its players still seated; it has no result if it was stopped.

        This can come before any `counting`. When `restarting`, the same players go straight into a new match.
        """
