"""Worlds in a chosen state, and a client for Pong's port."""

from msgspec.structs import replace

from arena.games.pong.rules.world import PongWorld
from tests.support.play import setup_for

PORT = 9090


def world_with(level="classic", ball=None, paddles=(), seed="1", **changes):
    setup = setup_for("pong", level, seed=seed)
    world = PongWorld(type(setup)(replace(setup.level, **changes), setup.settings, seed, 2))
    if ball:
        world.ball.place(*ball[:2])
        world.ball.send(*ball[2:])
    for paddle, y in zip(world.paddles, paddles, strict=False):
        paddle.place(y)
    return world


def step(world, left=(), right=(), times=1):
    """Plays up to so many steps, with the commands on the first, and gives the kinds of their events."""
    world.events = []
    for _ in range(times):
        if world.result is None:
            world.step([left, right])
        left = right = ()
    return [event.kind for event in world.events]


def hover(world, times, left=(), right=()):
    """Plays steps in which the ball gets nowhere."""
    kinds = []
    for _ in range(times):
        world.ball.place(320, 30)
        kinds += step(world, left, right)
        left = right = ()
    return kinds


def reasons(world):
    return [(outcome.rank, outcome.reason.partition(";")[0]) for outcome in world.result]


class Client:
    def __init__(self, host, name=None, partner=None):
        self.lines = host.tcp(PORT)
        self.heard = []
        if name is not None:
            self.say(*(("join", name) if partner is None else ("requestDuel", [name, partner])))
            self.url = self.next("joined")

    def say(self, kind, data=None):
        self.lines.send({"msgType": kind} | ({} if data is None else {"data": data}))

    def hear(self):
        self.heard.append(self.lines.json())
        return self.heard[-1]["msgType"], self.heard[-1]["data"]

    def next(self, wanted):
        kind, data = self.hear()
        assert kind == wanted, data
        return data

    def until(self, wanted, answer=None):
        """The next message of a kind. States on the way get an answer, if there is one."""
        while True:
            kind, data = self.hear()
            if kind == wanted:
                return data
            if kind == "gameIsOn" and answer is not None:
                self.say("changeDir", answer)

    def until_closed(self):
        try:
            while True:
                self.hear()
        except (EOFError, ConnectionError):
            return self.heard
