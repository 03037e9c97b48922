"""One game's real host, without sockets, a disk or real time."""

from types import SimpleNamespace

from arena.engine.request import Pace
from arena.games import find_game
from arena.host.game_host import GameHost
from arena.host.matches import Matches
from arena.host.options import HostOptions
from arena.host.storage import Storage
from arena.host.waiting import Changes
from arena.league.roster import Roster
from tests.support.clock import FakeClock
from tests.support.play import NO_USER_DATA


class Peer:
    """A client. `sent` has all that it was sent, as (how, bytes)."""

    own_address = "127.0.0.1"
    has_backlog = False

    def __init__(self, host, address="127.0.0.1", launch=None):
        self.address, self.launch, self.now = address, launch, host.clock.now
        self.namespace = launch.id if launch else 0
        self.bot, self.why_closed, self.sent, self.notes = None, None, [], []
        self.session = host.game.reception.connected(self)

    def send(self, data):
        self.sent.append(("send", data))

    def send_state(self, data):
        self.sent.append(("send_state", data))

    def note(self, problem, always=False):
        self.notes.append(problem)

    def close(self, reason="", code=0):
        self.why_closed = reason
        self.session.closed()

    def say(self, *lines):
        self.session.received("".join(f"{line}\n" for line in lines).encode())
        return self

    def take(self):
        """The lines that it has been sent since it last took them."""
        sent, self.sent = self.sent, []
        return b"".join(data for _, data in sent).decode().split("\n")[:-1]


class Host:
    def __init__(self, game, level=None, attended=False, clock=None, pace=None, **settings):
        assignments = tuple(f"{game}.{key}={value}" for key, value in settings.items())
        options = HostOptions(data_dir=NO_USER_DATA, seed="1", settings=assignments, keeps_replays=False)
        self.clock, self.roster, changes = clock or FakeClock(), Roster(), Changes()
        tasks = self.tasks = SimpleNamespace(spawn=lambda storing, finish: storing.close())
        network = SimpleNamespace(page_url=lambda address, player: f"/?player={player}")
        self.matches = Matches(pace or Pace(), self.clock, Storage(options, self.roster), tasks, changes)
        parts = self.clock, self.roster, self.matches, network, changes
        self.game = GameHost(find_game(game), options, *parts, lambda: None)
        self.lobby = self.game.lobby
        self.game.set_attended(attended)
        if level:
            self.lobby.level_rule = lambda players: ("test", level)
            self.lobby.settle()

    @property
    def started(self):
        """Every match so far."""
        return list(self.matches.listed.values())

    def connect(self, **options):
        return Peer(self, **options)
