"""A bot on the far end of a connection."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Generic, Protocol

from arena.engine.match import AnyMatch, Player
from arena.engine.sketch import MAX_SKETCH_BYTES, SKETCH, SKETCH_START, Stroke
from arena.engine.text import printable
from arena.engine.wire import Malformed, read_json
from arena.engine.world import CommandT

MAX_COMMANDS_A_TICK = 256

_RESPONSES_KEPT = 200
_SKETCH_SECONDS = 0.01  # of drawings that come faster, only those that are shown are read


class Contact(Protocol):
    """A bot, however it is reached."""

    bot: Remote[Any] | None
    now: Callable[[], float]  # the host's clock

    @property
    def address(self) -> str: ...

    @property
    def namespace(self) -> int:
        """A name is taken only by another in the same one. Each launched bot has its own; the rest have 0."""

    @property
    def has_backlog(self) -> bool:
        """Whether something that it sent is waiting for the host to read it."""

    def note(self, problem: str, *, always: bool = False) -> None:
        """Tell the host's log and screen why something that it sent was ignored, unless that is too often."""

    def close(self, reason: str) -> None:
        """End the connection after what was already sent, and log why."""


class Remote(Player, Generic[CommandT]):
    """Each protocol has a subclass."""

    kind = "bot"

    def __init__(self, claim: str, contact: Contact) -> None:
        super().__init__("")
        self.rename(claim)
        self.contact = contact
        contact.bot = self
        self.wants_match = True  # False where it must ask again after each one, until it has
        self.is_named = True  # False where it joins first, until it has had time to send its name
        self.owes_answer = False
        self.may_pass = False  # what it was last sent needs no answer, though some bots give one
        self.on_answer: Callable[[], None] = lambda: None
        self.always_answers = False  # True where the protocol makes silence a fault
        self.skips_states = False  # it has been waited for to the deadline in vain
        self.in_real_time = False  # its flat-out match has stopped waiting for it
        self.asked = self.answered = self.missed = 0  # in its latest match
        self.strays = 0  # the states after whose answer it said more
        self.response_seconds: deque[float] = deque(maxlen=_RESPONSES_KEPT)
        self._sketch: list[Stroke] = []
        self._unread_sketch, self._sketch_read_at = b"", -inf
        self._now = contact.now
        self._asked_at = 0.0
        self._may_stray = False
        self._queue: deque[CommandT] = deque(maxlen=MAX_COMMANDS_A_TICK)

    def rename(self, claim: str) -> None:
        self.claim = claim  # its name exactly as it sent it
        self.name = printable(claim) or "bot"

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        self.owes_answer = self.may_pass = self.in_real_time = self._may_stray = False
        self.asked = self.answered = self.missed = self.strays = 0
        self._sketch, self._unread_sketch = [], b""
        self._queue.clear()

    @property
    def sketch(self) -> list[Stroke]:
        if self._unread_sketch:
            self._read_sketch()
        return self._sketch

    @property
    def counted_rate(self) -> float | None:
        """Its messages a second as its protocol's limit counts them, where there is one."""
        return None

    @property
    def has_planned_ahead(self) -> bool:
        """Whether commands of its are waiting for later ticks, so that it may fall silent or go."""
        return False

    @property
    def parting_advice(self) -> str:
        """What to try, if the moment at which it went points to a cause."""
        return ""

    def queue(self, command: CommandT) -> None:
        if not self.owes_answer:
            self._stray()
        if len(self._queue) == MAX_COMMANDS_A_TICK:
            self.contact.note(f"more than {MAX_COMMANDS_A_TICK} commands in one tick; the oldest are dropped")
        self._queue.append(command)

    def ask(self, *, may_pass: bool = False) -> None:
        """It has been sent a state. Where ticks wait for answers, the next waits for `answer`."""
        self.asked += not may_pass
        self.missed += self.owes_answer and not self.may_pass
        self.owes_answer, self.may_pass, self._may_stray = True, may_pass, not may_pass
        self._asked_at = self._now()

    def answer(self) -> None:
        if not self.owes_answer:
            self._stray()
        elif not self.may_pass:
            self.count_answer(self._now() - self._asked_at)
        self.excuse()

    def count_answer(self, seconds: float) -> None:
        """By itself, for an answer that the protocol shows to be to an earlier state."""
        self.answered += 1
        self.response_seconds.append(seconds)

    def excuse(self) -> None:
        """No answer is owed any more."""
        if self.owes_answer:
            self.owes_answer = False
            self.on_answer()

    def draws(self, message: bytes) -> bool:
        """Take the message if it is a sketch, which is spelt the same in every protocol."""
        if not SKETCH_START.match(message):
            return False
        self._unread_sketch = message
        if self._now() > self._sketch_read_at + _SKETCH_SECONDS:
            self._read_sketch()
        return True

    def draw(self, strokes: bytes) -> None:
        """Take a sketch's JSON list, where a protocol carries it inside a message of its own."""
        self.draws(b'{"draw":%s}' % strokes)

    def commands(self, match: AnyMatch) -> Sequence[CommandT]:
        queued = tuple(self._queue)
        self._queue.clear()
        return queued

    def dismiss(self, reason: str) -> None:
        """The organiser has sent it away."""
        self.contact.close(reason)

    def _read_sketch(self) -> None:
        message, self._unread_sketch, self._sketch_read_at = self._unread_sketch, b"", self._now()
        try:
            if len(message) > MAX_SKETCH_BYTES:
                raise Malformed(f"it is longer than {MAX_SKETCH_BYTES} bytes")
            self._sketch = read_json(SKETCH, message).draw
        except Malformed as error:
            self.contact.note(f"a drawing is ignored: {error}")

    def _stray(self) -> None:
        self.strays += self._may_stray
        self._may_stray = False
