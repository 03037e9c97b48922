"""Small maps to try rules on, and a host without sockets or a clock."""

from arena.engine.setup import Setup
from arena.games.bomber import GAME, protocol
from arena.games.bomber.level import BomberLevel, BomberSettings
from arena.store.fields import read_fields
from tests.support import socketless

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
        said = protocol.tick_lines(self.setup, self.now, is_awaited=False)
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


class Host(socketless.Host):
    """Its newest match goes on only by `count_down` and `tick`."""

    def __init__(self, level, **options):
        super().__init__("bomber", level, **options)

    def count_down(self):
        if not self.started:
            self.clock.run()
        live = self.started[-1]
        live.pause(True)
        while live._moments:
            live.step()

    def tick(self):
        self.started[-1].step()


def read_until(client, word):
    """A socket's lines, up to and including the first that starts with the word."""
    lines = [client.line()]
    while not lines[-1].startswith(word):
        lines.append(client.line())
    return lines
