"""Bots on Orbit's port: a seat for each connection."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from arena.engine.clock import Timer
from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.reception import GameHost, Peer, Reception, Session
from arena.engine.remote import Remote
from arena.games.orbit.level import OrbitSettings
from arena.games.orbit.protocol import (
    DEAD,
    END_OF_ROUND,
    LooseLines,
    Name,
    StateUpdates,
    Unknown,
    parse,
    scores,
)
from arena.games.orbit.state import Command, Move, Say

SILENCE_SECONDS = 0.1  # after which text without a newline counts as a line
NAMING_SECONDS = 1.0  # after which one that has sent no NAME is taken to have none
HUSH_TICKS = 0.2  # after `dead`, so that a bot without a buffer does not read two messages as one

Send = Callable[[bytes], None]


class OrbitBot(Remote[Command]):
    """One connection, which is both a player and its session."""

    def __init__(self, peer: Peer, host: GameHost[OrbitSettings]) -> None:
        super().__init__(peer.address, peer)
        self._peer = peer
        self._host = host
        self._lines = LooseLines()
        self._silence: Timer | None = None
        self._move: Move | None = None
        self._speech: Say | None = None
        self._greeted = False  # it has had a state
        self._in_round = False
        self._dead = False
        self._held: list[tuple[Send, bytes]] | None = None  # during the hush
        self.is_named, self._naming = False, host.later(NAMING_SECONDS, self._join)
        with suppress(Refusal):  # under its name, it may yet turn out to be a tournament's entrant
            host.joined(self)

    def received(self, data: bytes) -> None:
        if self._silence:
            self._silence.cancel()
        lines = self._lines.feed(data)
        self._time_silence()
        self._hear(lines)

    def closed(self) -> None:
        for timer in (self._silence, self._naming):
            if timer:
                timer.cancel()
        self._host.left(self)

    def commands(self, match: AnyMatch) -> Sequence[Command]:
        commands = [command for command in (self._speech, self._move) if command]
        self._speech = self._move = None
        return commands

    def tell(self, match: AnyMatch, updates: StateUpdates) -> None:
        """Send what a tick of play means for this bot."""
        self.end_hush()
        self._in_round = True
        snapshot, lockstep = match.snapshot, match.lockstep
        if not snapshot.pilots[self.seat].alive and not self._dead:
            self._dead = True
            self._peer.send(DEAD)
            if not lockstep:
                self._held = []
                self._host.later(HUSH_TICKS * match.setup.settings.tick_seconds, self.end_hush)
        over = snapshot.rested is not None
        # A bot's first message is always a state, even if its rivals left before the first tick.
        if not over or not self._greeted:
            self._greeted = True
            self._send(self._peer.send_state, updates.to(self.seat))
        # Some bots answer when dead, or answer `endofround`. That must not spill into the next round.
        if not over:
            self.ask(may_pass=self._dead)
        else:
            self.end_round()
            if match.predicts:
                self.ask(may_pass=True)

    def end_round(self) -> None:
        if self._in_round:
            self._in_round = self._dead = False
            self._send(self._peer.send, END_OF_ROUND)

    def end_hush(self) -> None:
        held, self._held = self._held, None
        for send, message in held or ():
            send(message)

    def _send(self, send: Send, message: bytes) -> None:
        if self._held is None:
            send(message)
        else:
            self._held.append((send, message))

    def _time_silence(self) -> None:
        def ring() -> None:  # a stalled host first reads what has come meanwhile
            self._silence = self._host.later(0, self._end_silence)

        self._silence = self._host.later(SILENCE_SECONDS, ring) if self._lines.waiting else None

    def _end_silence(self) -> None:
        if self._peer.has_backlog:
            self._time_silence()
        else:
            self._hear([self._lines.take_unfinished()])

    def _hear(self, lines: list[bytes]) -> None:
        has_answered = False
        for line in (line for line in lines if not self.draws(line)):
            heard = parse(line) if line else None
            match heard:
                case str() as move:
                    self._move = move
                case Say() as speech:
                    self._speech = speech
                case Name(name):
                    self._rename(name)
                case Unknown(problem):
                    self._move = None
                    self._peer.note(problem)
            # A move often follows those two, and in real time would be in time.
            has_answered |= not (self.match and self.match.predicts and isinstance(heard, Say | Name))
        if has_answered:
            self.answer()

    def _rename(self, name: str) -> None:
        if not name:
            self._peer.note("NAME needs a name, as in NAME superbot")
        elif self.match and self.match.ticks:
            self._peer.note("NAME is ignored once the first round has started")
        elif name != self.claim:
            self.rename(name)
            self._join()

    def _join(self) -> None:
        self.is_named = True
        self._naming.cancel()
        try:
            self._host.joined(self)
        except Refusal as refusal:
            self._peer.close(str(refusal))


class OrbitReception(Reception[OrbitSettings]):
    def connected(self, peer: Peer) -> Session:
        return OrbitBot(peer, self.host)

    def ticked(self, match: AnyMatch) -> None:
        bots = list(match.seated(OrbitBot))
        if bots and match.snapshot.rested in (None, 0):  # in play, or on a round's last tick
            updates = StateUpdates(match.snapshot)
            for bot in bots:
                bot.tell(match, updates)

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        bots = list(match.seated(OrbitBot))
        for bot in bots:
            bot.end_round()
        if match.result and match.setup.settings.quit_on_finish:
            for bot in bots:
                bot.end_hush()
            names = [player.name for player in match.players]
            self.host.quit({"scores.txt": scores(names, match.snapshot)})


RECEPTION = OrbitReception
