"""The clients that load each game's port: the least that a bot of its protocol can be."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Load:
    port: int
    seconds: float  # between states
    state: bytes  # found once in each state
    interval: bytes  # found in a message that a break in the states follows
    hello: Callable[[int], bytes] = lambda client: b""
    answer: Callable[[int], bytes] = lambda states: b""
    path: str = ""  # a WebSocket's
    out: bytes = b""  # found in a message after which states are held back on purpose, until the break


def _orbit_fire(every: int) -> Callable[[int], bytes]:
    """Mines last, so they are what fills the field."""
    return lambda states: b"MINE\n" if states % every == 0 else b"LEFT\n"


ORBIT = Load(54321, 0.05, b'"stateupdate"', b'"endofround"', answer=_orbit_fire(3), out=b'"dead"')
ORBIT_STORM = Load(54321, 0.05, b'"stateupdate"', b'"endofround"', answer=_orbit_fire(2))
ORBIT_PASSING = Load(54321, 0.05, b'"stateupdate"', b'"endofround"', answer=lambda _: b"PASS\n")
PONG = Load(
    9090,
    0.06,
    b'"gameIsOn"',
    b'"gameIsOver"',
    lambda client: b'{"msgType":"join","data":"bench%d"}\n' % client,
    lambda states: (
        b'{"msgType":"changeDir","data":%d}\n' % (states // 16 % 3 - 1) if states % 4 == 0 else b""
    ),
)
BOMBER = Load(
    6969,
    1 / 30,
    b"p 0 ",
    b"over",
    lambda client: b"join bench%d\n" % client,
    lambda states: b"move E\n" if states // 10 % 2 else b"move W\n",
)
LANDER = Load(
    4711,
    0.025,
    b'"touchdown"',
    b'"points"',
    lambda client: b'{"player":"bench%d"}' % client,
    lambda states: b'{"commands":[{"engine":"%s"}]}' % (b"half" if states % 2 else b"off"),
    path="/",
)
BOIDS_VIEWER = Load(3435, 0.033, b'{"teams"', b"\0\0never", path="/")
