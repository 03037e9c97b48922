"""One WebSocket connection: a pilot, a viewer, both or neither."""

from __future__ import annotations

from typing import TYPE_CHECKING

from arena.engine.reception import Peer
from arena.engine.wire import Malformed
from arena.games.lander.protocol.incoming import MAX_NAME_LENGTH, Commands, Naming, Viewing, read_message
from arena.games.lander.reception.pilot import Pilot

if TYPE_CHECKING:
    from arena.games.lander.reception.tower import Tower

INVALID_NAME = 1009


class Client:
    def __init__(self, tower: Tower, peer: Peer, arrival: int) -> None:
        self.peer = peer
        self.arrival = arrival
        self.pilot: Pilot | None = None
        self.viewing = False
        self._tower = tower

    def received(self, data: bytes) -> None:
        if self.pilot and self.pilot.draws(data):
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
                self._tower.name(self, name)
            case Naming():
                rule = f"a name is a letter, then letters, digits or _-:. up to {MAX_NAME_LENGTH} in all"
                self.peer.close(rule, INVALID_NAME)
            case Viewing():
                self.viewing = True

    def closed(self) -> None:
        self._tower.forget(self)

    def _command(self, commands: Commands) -> None:
        pilot = self.pilot
        if not pilot:
            self.peer.note('commands need a name first; send {"player": NAME}')
        elif pilot.schedule:
            if commands.problem:
                self.peer.note(commands.problem)
            for tick, command in commands.timed:
                pilot.schedule.add(tick, command)
            pilot.answer()
        elif pilot.owes_answer:  # to the last status, which came together with the game's end
            pilot.answer()
        elif commands.timed or commands.problem:
            self.peer.note("commands count only from the level message until the game is over")
