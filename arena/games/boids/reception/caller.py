"""The calls to one brain server."""

from collections.abc import Callable
from functools import partial

from arena.engine.match import AnyMatch
from arena.engine.reception import Server, Timer
from arena.engine.wire import Malformed
from arena.games.boids.protocol.incoming import read_reply
from arena.games.boids.protocol.outgoing import brain_request
from arena.games.boids.protocol.view import view
from arena.games.boids.reception.brain import Brain

HEARTBEAT_SECONDS = 2.0

Later = Callable[[float, Callable[[], None]], Timer]


class Caller:
    """One request at a time, heartbeats included: a simple server takes only one connection."""

    def __init__(self, server: Server, later: Later, heard: Callable[[], None]) -> None:
        """`heard` follows each heartbeat, answered or not."""
        self.server = server
        self.connected = False
        self._later, self._heard = later, heard
        self._busy = False
        self._heartbeat_due = False
        self._waiting: Brain | None = None  # has a state that the brain has yet to be sent
        self._beat()

    def ask(self, brain: Brain) -> None:
        """Send a seat's state now, or its newest once the request in flight is over."""
        if self.connected:
            if self._waiting is not brain:
                self._give_up_waiting()
            self._waiting = brain
            brain.ask()
            self._call_next()

    def hang_up(self, reason: str) -> None:
        self.connected = False
        self._timer.cancel()
        self._give_up_waiting()
        self.server.close(reason)

    def _beat(self) -> None:
        self._timer = self._later(HEARTBEAT_SECONDS, self._beat)
        self._heartbeat_due = True
        self._call_next()

    def _call_next(self) -> None:
        if self._busy:
            return
        if self._heartbeat_due:
            self._busy = True
            self.server.call("HEAD", "/heartbeat", None, self._heartbeat_over)
        elif self._waiting:
            brain, self._waiting = self._waiting, None
            self._post_state(brain)

    def _post_state(self, brain: Brain) -> None:
        match = brain.match
        seen = view(match.setup, match.snapshot, brain.seat) if match else None
        if match is None or seen is None or not seen.flock.size:
            brain.answer()
            return
        self._busy = True
        body = brain_request(seen, [player.name for player in match.players])
        self.server.call("POST", "/brain", body, partial(self._replied, brain, match, seen.flock.size))

    def _heartbeat_over(self, body: bytes | None) -> None:
        self._busy = self._heartbeat_due = False
        self.connected = body is not None
        if not self.connected:
            self._give_up_waiting()
        self._call_next()
        self._heard()

    def _replied(self, brain: Brain, match: AnyMatch, flock_size: int, body: bytes | None) -> None:
        self._busy = False
        if body and brain.match is match:
            self._take_intents(brain, match, body, flock_size)
        up_to_date = self._waiting is not brain
        self._call_next()
        if up_to_date:
            brain.answer()

    def _take_intents(self, brain: Brain, match: AnyMatch, body: bytes, flock_size: int) -> None:
        try:
            steer, problem, drawing = read_reply(body, flock_size)
        except Malformed as error:
            self.server.note(f'reply ignored: {error}; expected {{NICKNAME: {{"heading": H, "speed": S}}}}')
            return
        # A scored match is recorded, and exact intents would be most of its replay.
        brain.queue(steer if match.setup.level.endless else steer.rounded())
        if drawing:
            brain.draw(drawing)
        if problem:
            self.server.note(problem)

    def _give_up_waiting(self) -> None:
        brain, self._waiting = self._waiting, None
        if brain:
            brain.answer()
