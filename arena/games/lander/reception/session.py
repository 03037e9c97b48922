"""One WebSocket connection: a bot, a viewer, both or neither."""

from collections.abc import Callable

from arena.engine.reception import Peer
from arena.engine.wire import Malformed
from arena.games.lander.protocol.incoming import MAX_NAME_LENGTH, Commands, Naming, Viewing, read_message
from arena.games.lander.reception.bot import LanderBot

INVALID_NAME = 1009


class LanderSession:
    def __init__(
        self,
        peer: Peer,
        arrival: int,
        named: Callable[["LanderSession", str], None],
        closed: Callable[["LanderSession"], None],
    ) -> None:
        self.peer, self.arrival = peer, arrival
        self.bot: LanderBot | None = None
        self.viewing = False
        self._named, self._closed = named, closed

    def received(self, data: bytes) -> None:
        if self.bot and self.bot.draws(data):
            return
        try:
            message = read_message(data)
        except Malformed as error:
            self.peer.note(str(error))
            return
        match message:
            case Commands():
                self._command(message)
            case Naming(name=str(name)):
                self._named(self, name)
            case Naming():
                rule = f"a name is a letter, then letters, digits or _-:. up to {MAX_NAME_LENGTH} in all"
                self.peer.close(rule, INVALID_NAME)
            case Viewing():
                self.viewing = True

    def closed(self) -> None:
        self._closed(self)

    def _command(self, commands: Commands) -> None:
        bot = self.bot
        if not bot:
            self.peer.note('commands need a name first; send {"player": NAME}')
        elif bot.schedule:
            if commands.problem:
                self.peer.note(commands.problem)
            for tick, command in commands.timed:
                bot.schedule.add(tick, command)
                bot.has_commanded = True
            bot.answer()
        elif bot.owes_answer:  # to the last status, which came together with the game's end
            bot.answer()
        elif commands.timed or commands.problem:
            self.peer.note("commands count only from the level message until the game is over")
