"""What the host keeps about any client or bot, however it is reached."""

import logging
from collections import deque
from contextvars import ContextVar
from itertools import count
from math import exp
from typing import Any, Literal, Protocol

from arena.engine.clock import Allowance, Clock
from arena.engine.contestant import Contestant
from arena.engine.match import Player
from arena.engine.remote import Remote
from arena.engine.setup import Settings
from arena.engine.text import printable

log = logging.getLogger(__name__)
wire_log = logging.getLogger("wire")

MAX_NOTE_LENGTH = 300
_LINES_KEPT = 60
_PROBLEMS_KEPT = 10
BYTES_KEPT = 1000  # of a message
_RATE_SECONDS = 2.0

Direction = Literal["sent", "received", "problem"]

bot_ids = count(1)


class Launched(Protocol):
    """A run of a bot's folder, as its contacts know it."""

    id: int
    contestant: Contestant
    settings: Settings

    @property
    def name(self) -> str: ...

    def claim(self, contact: "KnownContact") -> None: ...

    def lose(self, contact: "KnownContact", why: str) -> None: ...

    def watch_for_hang(self) -> None: ...


# Whose HTTP request is being answered: a server that it has the host dial belongs to the same launch.
requesting: ContextVar[Launched | None] = ContextVar("requesting", default=None)


def launch_of(player: Player) -> Launched | None:
    return getattr(player.contact, "launch", None) if isinstance(player, Remote) else None


class KnownContact:
    def __init__(self, service: str, clock: Clock, address: str = "", port: int = 0) -> None:
        self.id = next(bot_ids)
        self.service, self.now, self.address, self.port = service, clock.now, address, port
        self.is_bot = False
        self.closed = False
        self.why = ""  # it was closed
        self.was_sent_away = False
        self.launch: Launched | None = None
        self.bot: Remote[Any] | None = None
        self.lines: deque[tuple[Direction, bytes]] = deque(maxlen=_LINES_KEPT)
        self.problems: deque[str] = deque(maxlen=_PROBLEMS_KEPT)
        self.problem_count = 0
        self.heard_at = 0.0
        self._recent = 0.0  # messages, each fading with its age
        self._is_traced = wire_log.isEnabledFor(logging.INFO)
        self._notes = Allowance(clock, rate=0.5, burst=8)

    @property
    def namespace(self) -> int:
        return self.launch.id if self.launch else 0

    @property
    def behind(self) -> bool:
        """Whether what it is sent is piling up unread."""
        return False

    @property
    def has_backlog(self) -> bool:
        return False

    @property
    def rate(self) -> float:
        """Its messages a second, lately."""
        return self._recent * exp((self.heard_at - self.now()) / _RATE_SECONDS) / _RATE_SECONDS

    def close(self, reason: str, code: int = 1008) -> None:
        raise NotImplementedError

    def note(self, problem: str, *, always: bool = False) -> None:
        self.problem_count += 1
        self.lines.append(("problem", problem[:MAX_NOTE_LENGTH].encode(errors="replace")))
        if always or self._notes.take():
            self.problems.append(printable(problem, MAX_NOTE_LENGTH))
            self._warn(problem)

    def _trace(self, direction: Direction, data: bytes) -> None:
        self.lines.append((direction, data[:BYTES_KEPT]))
        if self._is_traced:
            wire_log.info("%s %s %r", self._title, "<-" if direction == "sent" else "->", data[:BYTES_KEPT])

    def _heard(self, data: bytes, messages: int) -> None:
        now = self.now()
        self._recent = self._recent * exp((self.heard_at - now) / _RATE_SECONDS) + messages
        self.heard_at = now
        self._trace("received", data)

    def _lost(self, why: str) -> None:
        if not self.closed:
            self.closed, self.why = True, why
            if self.launch:
                self.launch.lose(self, why)

    @property
    def _title(self) -> str:
        name = self.launch.name if self.launch else self.bot and (self.bot.contestant.name or self.bot.name)
        return f"{self.service} {self.address}:{self.port}" + (f" ({name})" if name else "")

    def _warn(self, problem: str) -> None:
        problem = printable(problem, MAX_NOTE_LENGTH)
        # A batch tells each problem once, so it needs them without the port.
        who = self.launch.name if self.launch else self._title
        log.warning("%s: %s", self._title, problem, extra={"problem": f"{who}: {problem}", "is_of_bot": True})
