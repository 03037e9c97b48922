"""A registered team, and its two seats: one in the sandbox, and one for scored matches."""

from collections.abc import Callable

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.reception import GameHost
from arena.games.boids.level import Settings
from arena.games.boids.reception.bot import BoidsBot
from arena.games.boids.reception.caller import Caller
from arena.games.boids.reception.sandbox import Sandbox
from arena.games.boids.state import Flock


class Team:
    def __init__(
        self,
        name: str,
        address: str,
        port: int,
        host: GameHost[Settings],
        sandbox: Sandbox,
        forget: Callable[[], object],
    ) -> None:
        self.name, self.address = name, address
        self.silent = False  # its last heartbeat failed
        self._is_removed = self._was_placed = False
        self._host, self._sandbox, self._forget = host, sandbox, forget
        self._caller = Caller(host.dial(address, port), host.later, self._heard)
        self._sandbox_bot, self.bot = (BoidsBot(name, self._caller.server, self.remove) for _ in range(2))
        self._sandbox_bot.present = self.bot.present = False

    @property
    def connected(self) -> bool:
        return self._caller.connected

    @property
    def flock(self) -> Flock | None:
        return bot.flock if (bot := self._in_play()) else None

    def restart(self, port: int) -> None:
        """A restarted brain takes over the old one's flocks."""
        earlier, self.silent = self._caller, False
        self._caller = Caller(self._host.dial(self.address, port), self._host.later, self._heard)
        self._caller.server.bot = self.bot
        for bot in (self._sandbox_bot, self.bot):
            bot.contact = self._caller.server
            bot.excuse()
        earlier.hang_up("it registered again")

    def remove(self, reason: str) -> None:
        if not self._is_removed:
            self._is_removed = True
            self._forget()
            self._caller.hang_up(reason)
            for bot in (self.bot, self._sandbox_bot):
                self._sandbox.leave(bot)

    def place(self) -> None:
        self._was_placed = True
        self._enter_sandbox()
        try:
            self._host.lobby.add(self.bot)
        except Refusal as refusal:
            self._caller.server.note(str(refusal))

    def ticked(self, match: AnyMatch) -> None:
        bot = self._in_play()
        if bot and bot.match is match and match.result is None:
            self._caller.ask(bot)

    def spawn(self) -> None:
        self._enter_sandbox()
        bot = self._in_play()
        if not (bot and bot.match and bot.match.setup.level.endless):
            raise Refusal(f"{self.bot.name} is not flying in the sandbox, and Spawn works only there")
        bot.spawn()

    def _heard(self) -> None:
        self.silent = not self.connected
        if self.bot.present != self.connected:
            self._host.log(f"{self.bot.name} {'is connected' if self.connected else 'has stopped answering'}")
            self._sandbox_bot.present = self.connected
            (self._host.joined if self.connected else self._host.dropped)(self.bot)
        if self.connected:
            self._enter_sandbox()

    def _enter_sandbox(self) -> None:
        if self._was_placed and not self._sandbox_bot.match:
            self._sandbox_bot.contestant = self.bot.contestant
            try:
                self._sandbox.enter(self._sandbox_bot)
            except Refusal as refusal:
                self._caller.server.note(str(refusal))

    def _in_play(self) -> BoidsBot | None:
        """The seat that the brain is called for. A scored match comes before the sandbox."""
        return next((bot for bot in (self.bot, self._sandbox_bot) if bot.match), None)
