"""Small maps to try rules on, and a host without sockets or a clock."""

from arena.engine.lobby import Lobby
from arena.engine.match import Match
from arena.engine.setup import Setup
from arena.games.bomber import GAME, protocol
from arena.games.bomber.level import BomberLevel, BomberSettings
from arena.store.fields import read_fields

PORT = 6969


def level_of(*rows, **keys):
    """The rows get a wall round them, so the first cell drawn is (1, 1)."""
    border = "#" * (len(rows[0]) + 2)
    drawing = "\n".join([border, *(f"#{row}#" for row in rows), border])
    return read_fields({"version": 1, "title": "Test", "map": drawing, **keys}, BomberLevel)


class Play:
    """A world that takes and gives the wire's lines."""

    def __init__(self, level, seed="1", **settings):
        self.setup = Setup(level, BomberSettings(**settings), seed, level.seats[-1])
        self.world = GAME.world(self.setup)
        self.now = self.world.snapshot()
        self.lines = []  # (tick, line), apart from those that every tick has

    def step(self, commands):
        self.world.step(commands)
        self.now = self.world.snapshot()
        said = protocol.tick_lines(self.setup, self.now, lockstep=False)
        self.lines += [(self.now.ticks - 1, line) for line in said if not line.startswith(("p ", "tick "))]

    def run(self, ticks, *scripts):
        """Each seat's script is {tick: "line, line"}."""
        scripts = [*scripts, *[{}] * (self.setup.seats - len(scripts))]
        dialect = self.setup.settings.dialect
        while self.now.ticks < ticks and self.world.result is None:
            lines = [filter(None, script.get(self.now.ticks, "").split(", ")) for script in scripts]
            self.step([[protocol.parse(line.encode(), dialect) for line in seat] for seat in lines])
        return self

    def told(self, *words):
        return [(tick, line) for tick, line in self.lines if line.split(" ")[0] in words]

    def place(self, seat=0):
        return self.now.bombers[seat].x, self.now.bombers[seat].y


class Client:
    address = "127.0.0.1"
    invited = False

    def __init__(self, reception):
        self.heard = b""
        self.notes = []
        self.session = reception.connected(self)

    def send(self, data):
        self.heard += data

    def note(self, problem):
        self.notes.append(problem)

    def say(self, *lines):
        self.session.received(protocol.encode(lines))
        return self

    def take(self):
        heard, self.heard = self.heard, b""
        return heard.decode().split("\n")[:-1]


class Timer:
    def __init__(self, seconds, action):
        self.seconds, self.action, self.cancelled = seconds, action, False

    def cancel(self):
        self.cancelled = True


class Venue:
    def __init__(self, level, attended=False, **settings):
        self.settings = BomberSettings(**settings)
        self.attended = attended
        self.lobby = Lobby("test", level, lambda: None)
        self.matches = []
        self.timers = []
        self.reception = GAME.reception(self)

    def connect(self):
        return Client(self.reception)

    def start(self):
        players = self.lobby.take()
        self.matches.append(Match(GAME, Setup(self.lobby.level, self.settings, "1", len(players)), players))

    def leave(self, player):
        (player.match.leave if player.match else self.lobby.remove)(player)

    def later(self, seconds, action):
        self.timers.append(Timer(seconds, action))
        return self.timers[-1]

    def count_down(self):
        for seconds in self.settings.lead_in:
            self.reception.counting(self.matches[-1], seconds)

    def tick(self):
        match = self.matches[-1]
        match.step()
        self.reception.ticked(match)
        if match.result is not None:
            self.reception.finished(match, restarting=False)


def read_until(client, word):
    """A socket's lines, up to and including the first that starts with the word."""
    lines = [client.line()]
    while not lines[-1].startswith(word):
        lines.append(client.line())
    return lines
