"""Starting the host, and what its options do."""

import errno
import signal
import socket
import sys

import pytest

from tests.support import host as support
from tests.support.folders import arena
from tests.support.host import PORTS, ROOT, eventually, free_offset


def test_a_busy_port_turns_off_only_its_game_and_says_what_to_do(serve):
    offset = free_offset()
    with socket.create_server(("127.0.0.1", 3435 + offset)):
        host = serve("--set", "orbit.start_at=1", offset=offset)
    problem = host.screen().lobby("boids")["problem"]
    assert f"port {3435 + offset} is in use" in problem and "--port-offset" in problem
    host.logged(problem)
    with pytest.raises(OSError):
        host.tcp(2643)
    assert host.tcp(54321).json()["messagetype"] == "stateupdate"


@pytest.mark.skipif(sys.platform != "linux", reason="needs the whole of 127.0.0.0/8")
def test_it_listens_on_loopback_alone_until_told(serve):
    host = serve()
    own_name = socket.gethostbyname(socket.gethostname())
    for port in PORTS:
        # A listener on every address would answer here too.
        with pytest.raises(ConnectionRefusedError):
            host.tcp(port, address="127.0.0.77")
        if own_name.startswith("127."):
            host.tcp(port, address=own_name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--set", "orbit.rounds=0"], "orbit.rounds: expected a whole number >= 1"),
        (["--set", "orbit.round=2"], "orbit.round: unknown key; use rounds"),
        (["--set", "chess.level=x"], "no game called 'chess'"),
        (["--set", "rounds"], "GAME.KEY=VALUE"),
        (["--set", "pong.level=nowhere"], "pong has no level 'nowhere'"),
        (["--start-at", "11"], "orbit.start_at"),
        (["--tick-interval=5"], "orbit.tick_ms"),
        (["--lann"], "--lann is not an option"),
        (["--port-offset", "20000"], "outside 1 to 65535"),
    ],
)
def test_a_bad_option_is_refused_by_name(tmp_path, options, message):
    assert message in arena(tmp_path, "serve", *options, code=errno.EINVAL).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="no signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_matches_properly_on_the_wire(serve, name):
    host = serve("--set", "orbit.start_at=1")
    bot, screen = host.tcp(54321), host.screen()
    bot.json()
    host.process.send_signal(getattr(signal, name))
    eventually(lambda: bot.json()["messagetype"] == "endofround")
    screen.next("Goodbye")
    assert host.process.wait(30) == 0


def test_the_same_seed_starts_the_same_match(serve):
    hosts = [serve("--seed", seed, "--set", "orbit.start_at=1") for seed in ("7", "7", "8")]
    first, again, other = (host.tcp(54321).line() for host in hosts)
    assert first == again != other


def test_lockstep_waits_for_an_answer_and_then_for_the_deadline(serve):
    host = serve("--lockstep", "--deadline", "0", "--set", "orbit.start_at=1")
    bot = host.tcp(54321)
    assert bot.json()["gamestate"]["you"]["energy"] == 999
    organiser = host.organiser()
    organiser.tell("Watch", matches=[organiser.match("orbit")["id"]])
    assert organiser.next("Frame")["tick"] == 1
    bot.send("MINE")
    assert bot.json()["gamestate"]["you"]["energy"] == 978
    organiser.tell("SetLockstep", lockstep=True, deadline=0.05)
    assert bot.json()["gamestate"]["you"]["energy"] == 977
    host.logged("did not answer tick 2 within 0.05 s")


def test_trace_logs_the_lines_both_ways(serve):
    host = serve("--trace", "--set", "orbit.start_at=1")
    host.tcp(54321).send("NAME x\x1b[2J")
    host.logged(r"-> b'NAME x\x1b[2J\n'")
    host.logged("<- b'{")


def test_a_fault_in_one_match_ends_that_match_alone(tmp_path):
    script = """
import sys
from arena.cli import main
from arena.games import find_game
world = find_game("pong").world
world.step = lambda self, commands: 1 / 0
main()
"""
    (tmp_path / "faulty.py").write_text(script, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(support, "ARENA", [sys.executable, str(tmp_path / "faulty.py")])
        patch.setenv("PYTHONPATH", str(ROOT))
        host = support.Host(tmp_path, "--set", "orbit.start_at=1")
    try:
        ship = host.tcp(54321)
        ship.json()
        host.tcp(9090).send({"msgType": "join", "data": "x"})
        host.logged("ends because of a fault in Arena")
        assert host.screen().match("pong", lambda match: match["phase"] == "stopped")
        assert all(ship.json()["messagetype"] == "stateupdate" for _ in range(20))
    finally:
        host.stop()
