"""A series tells each failure as a failure, and blames only bots for theirs."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from arena.cli.match import match
from arena.engine.errors import Refusal
from arena.host.launching import hangs, launch
from arena.store.starters import write_starter
from tests.lab.test_check import spoilt
from tests.lab.test_match import ONE_ROUND
from tests.league.test_tournaments import rows
from tests.support.folders import arena, json_lines, orbit_bot, processes_in
from tests.support.host import ARENA, eventually

SLEEP = "__import__('time').sleep(999)"
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")


def play(tmp_path, capsys, game, *bots, **options):
    """In this process, so that the host's waits can be shortened. Gives each row's first player."""
    match(game, list(map(str, bots)), seed="1", jobs=1, data_dir=tmp_path / "data", json=True, **options)
    return [json.loads(line)["players"][0] for line in capsys.readouterr().out.splitlines()]


def scripted_bot(tmp_path, *, start="", stop):
    folder = orbit_bot(tmp_path, "old")
    (folder / "bot.toml").unlink()
    (folder / "start.sh").write_text(f'{start}\n{sys.executable} bot.py "$3" &\n')
    (folder / "stop.sh").write_text(f"{stop}\n")
    return folder


@pytest.fixture
def quick_hangs(monkeypatch):
    monkeypatch.setattr(hangs, "HANG_SECONDS", 1.5)
    monkeypatch.setattr(hangs, "_LOOK_SECONDS", 0.2)


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine does not count a thread's wakings")
@pytest.mark.parametrize(
    ("game", "old", "condition"),
    [
        ("pong", '            state = message["data"]', "states == 3"),
        ("bomber", "            game.cell = int(x), int(y)", "done == 'done 3\\n'"),
        ("orbit", "            drawing = []", "message['gamestate']['you']['energy'] < 990"),
        ("lander", "            finished = ", "message['tick'] == 3"),
        ("boids", "        world = json.loads(", "True"),
    ],
)
def test_a_bot_that_hangs_at_once_forfeits(tmp_path, capsys, quick_hangs, game, old, condition):
    indent = old[: len(old) - len(old.lstrip())]
    bot = spoilt(tmp_path, game, old, f"{indent}if {condition}: {SLEEP}\n{old}")
    (player,) = play(tmp_path, capsys, game, bot, "house:easy", deadline=0.5)
    assert (player["rank"], player["forfeit"][:7]) == (2, "it hung")


@pytest.mark.parametrize("knows_unread", [hangs._KNOWS_UNREAD, False], ids=["this system", "as on Windows"])
def test_a_bot_that_reads_on_in_silence_has_not_hung(
    tmp_path, capsys, quick_hangs, monkeypatch, knows_unread
):
    monkeypatch.setattr(hangs, "_KNOWS_UNREAD", knows_unread)
    thrifty = orbit_bot(
        tmp_path, "thrifty", "move = 'PASS' if states < 30 else 'MINE' if states > 100 else ''"
    )
    stuck = orbit_bot(tmp_path, "stuck", f"if states == 3: {SLEEP}")
    options = {"settings": ["orbit.rounds=1"], "deadline": 0.5}
    assert play(tmp_path, capsys, "orbit", thrifty, "house:easy", **options)[0]["forfeit"] is None
    if "WINEPREFIX" not in os.environ:
        assert "hung" in play(tmp_path, capsys, "orbit", stuck, "house:easy", **options)[0]["forfeit"]


@pytest.mark.parametrize(("rounds", "forfeit"), [(2, "it crashed with exit code 1"), (1, None)])
def test_a_crash_on_dead_is_told_and_forfeits_if_a_round_is_left(tmp_path, rounds, forfeit):
    bot = spoilt(
        tmp_path,
        "orbit",
        "        message = json.loads(line)",
        "        assert 'dead' not in line\n        message = json.loads(line)",
    )
    done = arena(tmp_path, "match", "orbit", bot, "house:hard", *ONE_ROUND, "--set", f"orbit.rounds={rounds}")
    player = json_lines(done)[0]["players"][0]
    assert (player["rank"], player["forfeit"]) == (2, forfeit)
    assert "spoilt: it crashed with exit code 1 (AssertionError)" in done.stderr
    assert "FAIL  Reads messages that come late" in arena(tmp_path, "check", "orbit", bot, code=1).stdout


def test_a_pong_bot_that_crashes_on_a_missile_message_is_pointed_to_qualifier(tmp_path):
    bot = spoilt(tmp_path, "pong", "            missiles += 1", "            raise KeyError")
    assert (
        "try the level qualifier" in arena(tmp_path, "match", "pong", bot, "house:medium", "--seed", 1).stderr
    )
    assert "try the level qualifier" in arena(tmp_path, "check", "pong", bot, code=1).stdout


def test_a_lander_bot_that_sends_its_whole_flight_may_go(tmp_path):
    plan = '[{"tick": 0, "engine": "full"}, {"tick": 60, "engine": "off"}]'
    old = "            level, settling = message, False"
    bot = spoilt(
        tmp_path, "lander", old, f'            link.send({{"commands": {plan}}})\n            return'
    )
    done = arena(tmp_path, "match", "lander", bot, "house:easy", "--level", "hop", "--seed", 1, "--json")
    assert json_lines(done)[0]["players"][0]["forfeit"] is None
    assert len(rows(tmp_path, "SELECT id FROM matches")) == 1


def test_a_brain_that_registers_before_it_listens_passes_the_check_and_its_late_replies_count(
    tmp_path, serve
):
    folder = write_starter("boids", "late", "python", tmp_path)
    (folder / "bot.py").write_text(REGISTERS_FIRST, encoding="utf-8")
    assert "late passed" in arena(tmp_path, "check", "boids", folder).stdout
    host = serve()
    organiser = host.organiser()
    command = [sys.executable, folder / "bot.py", "late", "127.0.0.1", str(2643 + host.offset), "0.1"]
    with subprocess.Popen(command) as brain:
        try:
            organiser.lobby("boids", lambda lobby: lobby["players"])
            organiser.tell("Start", game="boids")
            organiser.tell("Inspect")
            seen = organiser.next("Inspection", lambda seen: any(bot["median_ms"] for bot in seen["bots"]))
        finally:
            brain.kill()
    assert seen["bots"][0]["median_ms"] >= 100


REGISTERS_FIRST = """
import http.server, json, sys, time, urllib.request
class Brain(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(204)
        self.end_headers()
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(float((sys.argv + [0])[4]))
        self.do_HEAD()
server = http.server.HTTPServer(("127.0.0.1", 0), Brain, bind_and_activate=False)
server.server_bind()
team = json.dumps({"name": sys.argv[1], "port": server.server_port}).encode()
urllib.request.urlopen("http://%s:%s/register" % (sys.argv[2], sys.argv[3]), team)
time.sleep(0.3)
server.server_activate()
server.serve_forever()
"""


def test_when_no_game_can_be_played_there_is_no_table_and_no_success(tmp_path):
    bots = [orbit_bot(tmp_path, name, before="if not os.path.exists('../ok'): sys.exit(3)") for name in "ab"]
    for command in ("match", "tournament"):
        done = arena(tmp_path, command, "orbit", *bots, "--games", 2, "--set", "orbit.rounds=1", code=22)
        assert "no game could be played" in done.stderr and "─" not in done.stdout
    (row,) = json_lines(arena(tmp_path, "match", "orbit", *bots, "--json", code=22))
    assert [(each["rank"], each["forfeit"][:27]) for each in row["players"]] == [
        (2, "it crashed with exit code 3")
    ] * 2
    (tmp_path / "ok").touch()
    arena(tmp_path, "tournament", "orbit", *bots, "--games", 2, "--set", "orbit.rounds=1")
    assert len(rows(tmp_path, "SELECT id FROM matches")) == 2


def test_a_bot_that_another_program_has_kept_from_its_port_does_not_forfeit(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(launch, "JOIN_SECONDS", 1)
    bot = orbit_bot(tmp_path, "old", port=6969, manifest="")
    (bot / "bot.toml").write_text('name = "old"\ngame = "bomber"\ncommand = "{python} bot.py"')
    with (
        socket.create_server(("127.0.0.1", 6969)),
        pytest.raises(Refusal, match="port 6969, which it may need"),
    ):
        play(tmp_path, capsys, "bomber", bot, "house:easy")
    assert not capsys.readouterr().out


@on_posix
@pytest.mark.parametrize(("command", "heading"), [("match", "Won of"), ("tournament", "So far")])
def test_a_pipe_gets_each_game_as_it_ends_and_ctrl_c_a_table_of_those(tmp_path, command, heading):
    bot = orbit_bot(tmp_path, "ace")
    options = "--games", "99", "--set", "orbit.rounds=1", "--data-dir", tmp_path / "data"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([*ARENA, command, "orbit", bot, "house:easy", *options], **pipes) as series:
        lines = [series.stdout.readline() for _ in range(3)]
        os.killpg(series.pid, signal.SIGINT)
        lines += series.stdout.readlines()
        assert (series.wait(), "Traceback" in series.stderr.read()) == (130, False)
    played = sum(": 1. " in line for line in lines)
    assert 3 <= played < 99 and any(heading in line for line in lines)
    assert len(rows(tmp_path, "SELECT id FROM matches")) - played in ((0,) if command == "match" else (0, 1))
    eventually(lambda: not processes_in(bot))


@on_posix
@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell")
@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_command_ends_only_once_each_stop_script_has_run(tmp_path, command):
    folder = scripted_bot(tmp_path, start="echo start >> runs.txt", stop="sleep 0.3; echo stop >> runs.txt")
    done = arena(tmp_path, command, "orbit", folder, "house:easy", "--games", 2, *ONE_ROUND)
    assert (folder / "runs.txt").read_text().split() == ["start", "stop"] * 2
    assert "loop is closed" not in done.stderr


def test_the_check_fires_a_missile_even_at_a_bot_that_plays_in_real_time(tmp_path):
    bot = spoilt(tmp_path, "pong", '{"msgType": "pass"}', '{"draw": []}')
    code = (bot / "bot.py").read_text(encoding="utf-8").replace("missiles += 1", "pass")
    (bot / "bot.py").write_text(code.replace("loads(line)", "loads(line.replace('Launched', '\"'))"))
    assert "try the level qualifier" in arena(tmp_path, "check", "pong", bot, code=1).stdout


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_bot_over_the_message_limit_forfeits_for_that_and_not_for_what_follows(tmp_path, command):
    bot = spoilt(tmp_path, "pong", '{"msgType": "pass"}', '{"msgType": "changeDir", "data": 0}')
    with (bot / "bot.py").open("a") as code:
        code.write("sys.exit(1)")
    done = arena(tmp_path, command, "pong", bot, "house:easy", "--json")
    (line,) = json_lines(done)
    assert "it sent 26 messages" in done.stderr and "crashed" not in done.stderr
    if command == "match":
        assert line["players"][0]["forfeit"].startswith("it sent 26 messages")
    else:
        assert [row["points"] for row in line["standings"]] == [2, 0]


def test_the_check_notices_a_bomber_bot_that_would_stand_still_live(tmp_path):
    bot = spoilt(tmp_path, "bomber", "words[0] == me:", "words[0] == me and done:")
    assert "It sent nothing at all" in arena(tmp_path, "check", "bomber", bot).stdout


def test_a_pong_bot_that_leaves_after_one_game_is_told_why_it_forfeits_the_next(tmp_path):
    new = '            missiles += 1\n        elif message["msgType"] == "gameIsOver":\n            return'
    bot = spoilt(tmp_path, "pong", "            missiles += 1", new)
    done = arena(tmp_path, "tournament", "pong", bot, "house:easy", "--games", 4)
    assert "spoilt forfeits the rest of a pairing" in done.stderr


@on_posix
@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell")
@pytest.mark.parametrize("command", ["match", "tournament"])
def test_ctrl_c_lets_a_stop_script_finish(tmp_path, command):
    folder = scripted_bot(tmp_path, stop="touch stopping.log; sleep 1; touch stopped.log")
    options = "--games", "9", "--set", "orbit.rounds=1", "--data-dir", tmp_path / "data"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*ARENA, command, "orbit", folder, "house:easy", *options], **pipes) as series:
        eventually((folder / "stopping.log").exists)
        series.send_signal(signal.SIGINT)
        assert "Traceback" not in series.communicate()[1]
    assert (folder / "stopped.log").exists()
