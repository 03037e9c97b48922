"""One connection: the lines that come in, and what its bot is told of a game."""

from collections import deque
from collections.abc import Callable

from arena.engine.clock import Timer
from arena.engine.errors import Refusal
from arena.engine.lines import LineReader
from arena.engine.match import Match
from arena.engine.reception import Peer
from arena.engine.remote import Remote
from arena.engine.wire import Malformed
from arena.games.pong.level import Level, Settings
from arena.games.pong.protocol import (
    LIMIT_SECONDS,
    MESSAGE_LIMIT,
    Allowance,
    Join,
    Narrator,
    has_state,
    is_pass,
    opponent_name,
    read,
)
from arena.games.pong.state import Command, Launch, Snapshot, Steer

MAX_LINES_BEFORE_JOINING = 100
_TICKS_BEFORE_READING = 6  # more than a host that has stalled may play before it reads what has piled up
_STALL_SECONDS = 0.2
_BLAMED_STEPS = 100  # a bot that goes this soon after a message of a new type may have failed on it

PongMatch = Match[Level, Settings, Snapshot]


class PongBot(Remote[Command]):
    def __init__(self, request: Join, peer: Peer) -> None:
        super().__init__(request.name, peer)
        self.request = request
        self.peer = peer
        self.timer: Timer | None = None  # while it rests between matches
        self.clock_ms = 0  # the `time` at which its last game ended
        self._narrator: Narrator | None = None  # from `gameStarted` to `gameIsOver`
        self._news = b""
        self._allowance = Allowance()
        # Of the last ticks at which none of its input was waiting.
        self._tick_times = deque([0.0], maxlen=_TICKS_BEFORE_READING)
        self._missile_types: set[str] = set()  # of the messages that it has been sent
        self._steps_since_new_type = _BLAMED_STEPS

    @property
    def counted_rate(self) -> float:
        if self.match is None or self._narrator is None:
            return 0.0
        return self._allowance.used(self.match.ticks, self._now()) / LIMIT_SECONDS

    @property
    def parting_advice(self) -> str:
        if self._narrator is None or self._steps_since_new_type >= _BLAMED_STEPS:
            return ""
        return "it went just after its first missile message; try the level qualifier, which has none"

    def begin(self, match: PongMatch, epoch_ms: int) -> None:
        opponent = match.players[1 - self.seat]
        name = opponent.request.name if isinstance(opponent, PongBot) else opponent.name
        names = self.request.name, opponent_name(name, self.request.name)
        self._narrator = Narrator(match.setup.level, self.seat, names, epoch_ms)
        self._news = self._narrator.started()
        self._allowance = Allowance()
        self._tick_times.extend([self._now()] * _TICKS_BEFORE_READING)

    def report(self, match: PongMatch) -> None:
        """Send what a tick has brought. If answers are awaited, news goes with the next state."""
        narrator = self._narrator
        if narrator is None:
            return
        if not self.peer.has_backlog:
            self._tick_times.append(self._now())
        self._steps_since_new_type += 1
        if match.events:
            self._news += b"".join(self._missile_news(match, narrator))
        if match.result is not None:
            self.end(match, next(seat for seat, outcome in enumerate(match.result) if outcome.rank == 1))
        elif has_state(match.ticks):
            send = self.peer.send if self._news else self.peer.send_state
            send(self._news + narrator.state(match.snapshot))
            self._news = b""
            self.ask()
        elif self._news and (self.in_real_time or not match.waits_for_answers):
            self.peer.send(self._news)
            self._news = b""

    def end(self, match: PongMatch, winner: int | None) -> None:
        if self._narrator is not None:
            self.peer.send(self._news + self._narrator.over(winner))
            self.clock_ms = self._narrator.time(match.ticks)
            self._narrator, self._news = None, b""

    def count_message(self) -> None:
        """Warn past the limit; past the grace as well, it loses and must go."""
        match = self.match
        if match is None or match.paused or match.lockstep or self._narrator is None:
            return
        self._allowance.spend(match.ticks, self._sent_after())
        used = self._allowance.used(match.ticks, self._now())
        if used > MESSAGE_LIMIT + match.setup.settings.grace:
            self.end(match, winner=1 - self.seat)
            match.forfeit(self.seat, f"it sent {used} messages in 2 s, and the limit is {MESSAGE_LIMIT}")
            raise Refusal(f"it sent {used} messages in 2 s, and loses; the limit is {MESSAGE_LIMIT}")
        if used > MESSAGE_LIMIT:
            self.peer.note(f"it is over the limit of {MESSAGE_LIMIT} messages in 2 s")

    def _sent_after(self) -> float:
        """The earliest that a message which is read now can have been sent."""
        first, last = self._tick_times[0], self._tick_times[-1]
        return first if last - first > _STALL_SECONDS else last

    def _missile_news(self, match: PongMatch, narrator: Narrator) -> list[bytes]:
        snapshot = match.snapshot
        # Launches come last in a step, so this tick's missiles are the newest, unless a point cleared them.
        launched = sum(event.kind == "launch" for event in match.events)
        news = [
            narrator.missile_launched(it, match.ticks) for it in snapshot.missiles[-launched:] if launched
        ]
        armed = [event for event in match.events if event.kind == "armed" and event.seat == self.seat]
        types = {name for name, is_sent in (("ready", armed), ("launched", news)) if is_sent}
        if types - self._missile_types:
            self._missile_types, self._steps_since_new_type = self._missile_types | types, 0
        return news + [narrator.missile_ready(match.ticks) for _ in armed]


class PongSession:
    """A connection, which has a bot once it has joined."""

    def __init__(
        self, peer: Peer, arrived: Callable[[PongBot], None], left: Callable[[PongBot], None]
    ) -> None:
        self._peer = peer
        self._arrived = arrived
        self._left = left
        self._lines = LineReader()
        self._idle_lines = 0
        self._bot: PongBot | None = None

    def received(self, data: bytes) -> None:
        try:
            answers = [self._hear(line) for line in self._lines.feed(data) if line.strip()]
        except Refusal:
            self.closed()  # it loses now, however long its connection takes to close
            raise
        if any(answers) and self._bot:
            self._bot.answer()

    def closed(self) -> None:
        bot, self._bot = self._bot, None
        if bot:
            if bot.parting_advice and not self._peer.namespace:  # a launch tells it with the crash
                self._peer.note(bot.parting_advice, always=True)
            self._left(bot)

    def _hear(self, line: bytes) -> bool:
        """True for `changeDir` and `pass`, which answer a state."""
        if self._bot and self._bot.draws(line):
            return False
        if self._bot and is_pass(line):
            return True
        self._count()
        try:
            message = read(line)
            self._obey(message)
        except Malformed as problem:
            self._peer.note(f"a message was ignored: {problem}")
            return False
        return isinstance(message, Steer)

    def _count(self) -> None:
        if self._bot is None:
            self._idle_lines += 1
            if self._idle_lines > MAX_LINES_BEFORE_JOINING:
                raise Refusal(f"it sent {MAX_LINES_BEFORE_JOINING} lines without joining")
        else:
            self._bot.count_message()

    def _obey(self, message: Join | Command) -> None:
        bot = self._bot
        if isinstance(message, Join):
            if bot is not None:
                raise Malformed("this connection has joined already, and its games follow by themselves")
            self._bot = PongBot(message, self._peer)
            self._arrived(self._bot)
        elif bot is None:
            raise Malformed("send join or requestDuel first")
        elif bot.match is not None:  # between games it has only crossed `gameIsOver` on the wire
            if isinstance(message, Launch) and not bot.match.snapshot.sides[bot.seat].stock:
                raise Malformed("launchMissile without a missile; wait for missileReady")
            bot.queue(message)
