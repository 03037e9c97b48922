"""Who can fill a seat. A world never learns which kind it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from time import perf_counter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal

from arena.engine.guide import Skill
from arena.engine.pad import Button, Pad
from arena.engine.sketch import MAX_SKETCH_BYTES, SKETCH, Stroke
from arena.engine.text import unused_name
from arena.engine.wire import Malformed, read_json
from arena.engine.world import CommandT

if TYPE_CHECKING:
    from arena.engine.match import AnyMatch
    from arena.engine.reception import Contact

MAX_COMMANDS_A_TICK = 256

_RESPONSES_KEPT = 200
_SKETCH_HEAD = len('{ "draw"')
_ids = count(1)


class Player(ABC):
    kind: ClassVar[Literal["person", "bot", "house"]]

    def __init__(self, name: str) -> None:
        self.id = next(_ids)
        self.name = name
        self.label = ""  # what the host knows it as, whatever name it sends
        self.has_sat = False
        self.present = True  # False while a seat is kept for someone whose connection dropped
        self.match: AnyMatch | None = None
        self.seat = 0

    @property
    def title(self) -> str:
        """Its name on screens and in results."""
        return self.label or self.name

    def sit(self, match: AnyMatch, seat: int) -> None:
        self.match, self.seat, self.has_sat = match, seat, True

    def think(self, match: AnyMatch) -> None:  # noqa: B027
        """Look at the tick just played. Runs after it was sent, so that thought delays nobody's state."""

    @abstractmethod
    def commands(self, match: AnyMatch) -> Sequence[Any]:
        """Hand over the commands for the coming tick."""


class Person(Player):
    kind = "person"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._held: frozenset[Button] = frozenset()
        self._pressed: frozenset[Button] = frozenset()

    def hold(self, buttons: frozenset[Button]) -> None:
        self._pressed |= buttons - self._held
        self._held = buttons

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        self._pressed = frozenset()

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        # A tap during the countdown is not an order for the first tick.
        pressed, self._pressed = self._pressed if match.ticks else frozenset(), frozenset()
        return match.game.controls(Pad(self._held | pressed, pressed), match.snapshot, self.seat)


class HouseBot(Player):
    kind = "house"

    def __init__(self, skill: Skill, others: Iterable[Player] = (), *, stand_in: bool = False) -> None:
        super().__init__("")
        self.stand_in = stand_in  # gives up its lobby seat to the next player who comes
        self.retrain(skill, others)

    def retrain(self, skill: Skill, others: Iterable[Player]) -> None:
        self.skill = skill
        self.name = unused_name(f"house:{skill}", (other for other in others if other is not self))

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        self._decide = match.game.house_bots[self.skill](match.setup.random(f"house bot {seat}"))
        self._decided: Sequence[Any] = ()

    def think(self, match: AnyMatch) -> None:
        view = match.game.view(match.setup, match.snapshot, self.seat)
        if view is not None:
            self._decided = self._decide(view)

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        decided, self._decided = self._decided, ()
        return decided


class Remote(Player, Generic[CommandT]):
    """A bot on the far end of a connection. Each protocol has a subclass."""

    kind = "bot"

    def __init__(self, name: str, contact: Contact) -> None:
        super().__init__(name)
        self.contact = contact
        contact.bot = self
        self.owes_answer = False
        self.on_answer: Callable[[], None] = lambda: None
        self.asked = 0  # in its latest match
        self.missed = 0
        self.response_seconds: deque[float] = deque(maxlen=_RESPONSES_KEPT)
        self.sketch: list[Stroke] = []
        self._asked_at = 0.0
        self._queue: deque[CommandT] = deque(maxlen=MAX_COMMANDS_A_TICK)

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        self.owes_answer = False
        self.asked = self.missed = 0
        self.sketch = []
        self._queue.clear()

    @property
    def counted_rate(self) -> float | None:
        """Its messages a second as its protocol's limit counts them, where there is one."""
        return None

    def queue(self, command: CommandT) -> None:
        if len(self._queue) == MAX_COMMANDS_A_TICK:
            self.contact.note(f"more than {MAX_COMMANDS_A_TICK} commands in one tick; the oldest are dropped")
        self._queue.append(command)

    def ask(self) -> None:
        """It has been sent a state. In lockstep, the next tick waits for `answer`."""
        self.asked += 1
        self.missed += self.owes_answer
        self.owes_answer = True
        self._asked_at = perf_counter()

    def answer(self) -> None:
        if self.owes_answer:
            self.owes_answer = False
            self.response_seconds.append(perf_counter() - self._asked_at)
            self.on_answer()

    def draws(self, message: bytes) -> bool:
        """Take the message if it is a sketch, which is spelt the same in every protocol."""
        if b'"draw"' not in message[:_SKETCH_HEAD]:
            return False
        try:
            if len(message) > MAX_SKETCH_BYTES:
                raise Malformed(f"it is longer than {MAX_SKETCH_BYTES} bytes")
            self.sketch = read_json(SKETCH, message).draw
        except Malformed as error:
            self.contact.note(f"a drawing is ignored: {error}")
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
