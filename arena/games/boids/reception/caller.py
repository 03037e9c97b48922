"""The calls to one brain server."""

from collections.abc import Callable
from functools import partial

from arena.engine.clock import Timer
from arena.engine.match import AnyMatch
from arena.engine.reception import Server
from arena.engine.text import distinct_names
from arena.engine.wire import Malformed
from arena.games.boids.protocol.incoming import read_reply
from arena.games.boids.protocol.outgoing import brain_request
from arena.games.boids.protocol.view import view
from arena.games.boids.reception.bot import BoidsBot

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
        self._waiting: BoidsBot | None = None  # has a state that the brain has yet to be sent
        self._beat()

    def ask(self, bot: BoidsBot) -> None:
        """Send a seat's state now, or its newest once the request in flight is over."""
        if self.connected:
            if self._waiting is not bot:
                self._give_up_waiting()
            self._waiting = bot
            bot.ask()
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
            bot, self._waiting = self._waiting, None
            self._post_state(bot)

    def _post_state(self, bot: BoidsBot) -> None:
        match = bot.match
        seen = view(match.setup, match.snapshot, bot.seat) if match else None
        if match is None or seen is None or not seen.flock.size:
            bot.excuse()
            return
        self._busy = True
        body = brain_request(seen, distinct_names([player.name for player in match.players]))
        replied = partial(self._replied, bot, match, seen.flock.size, self.server.now())
        self.server.call("POST", "/brain", body, replied)

    def _heartbeat_over(self, body: bytes | None) -> None:
        self._busy = self._heartbeat_due = False
        self.connected = body is not None
        if not self.connected:
            self._give_up_waiting()
        self._call_next()
        self._heard()

    def _replied(
        self, bot: BoidsBot, match: AnyMatch, flock_size: int, sent_at: float, body: bytes | None
    ) -> None:
        self._busy = False
        if bot.match is match and body is None:
            match.gone_at.setdefault(bot.seat, match.ticks)  # a heartbeat would tell too late
        elif bot.match is match:
            match.gone_at.pop(bot.seat, None)
            bot.count_answer(self.server.now() - sent_at)
            if body:
                self._take_intents(bot, match, body, flock_size)
        up_to_date = self._waiting is not bot
        self._call_next()
        if up_to_date:
            bot.excuse()

    def _take_intents(self, bot: BoidsBot, match: AnyMatch, body: bytes, flock_size: int) -> None:
        try:
            steer, problem, drawing = read_reply(body, flock_size)
        except Malformed as error:
            self.server.note(f'reply ignored: {error}; expected {{NICKNAME: {{"heading": H, "speed": S}}}}')
            return
        # A scored match is recorded, and exact intents would be most of its replay.
        bot.queue(steer if match.setup.level.endless else steer.rounded())
        if drawing:
            bot.draw(drawing)
        if problem:
            self.server.note(problem)

    def _give_up_waiting(self) -> None:
        bot, self._waiting = self._waiting, None
        if bot:
            bot.excuse()
