"""Bots that the host runs, as the organiser sees them."""

import asyncio
import os
import shutil
import sys

import pytest

from arena.host.launching.tree import ProcessTree
from tests.support.folders import orbit_bot, processes_in
from tests.support.host import eventually

SPAWNS_A_DAEMON = """
sleeper = [sys.executable, "-c", "import time; time.sleep(999)"]
inner = f"import subprocess; subprocess.Popen({sleeper}, start_new_session=True)"
subprocess.run([sys.executable, "-c", inner])
"""


@pytest.fixture
def bots(tmp_path):
    return tmp_path / "data" / "bots"


def launch(organiser, folder):
    organiser.tell("LaunchBot", game="orbit", folder=folder)
    return seated(organiser)


def seated(organiser, other_than=None):
    def found(lobby):
        return [
            each
            for each in lobby["players"]
            if each["kind"] == "bot" and each != other_than and not lobby["launches"]
        ]

    return found(organiser.lobby("orbit", found))[0]


def inspect(organiser, wanted, name):
    organiser.tell("Inspect")
    listed = organiser.next("Inspection", lambda seen: any(bot["name"] == name for bot in seen["bots"]))
    number = next(bot["id"] for bot in listed["bots"] if bot["name"] == name)
    organiser.tell("Inspect", bot=number)

    def own(seen):
        return next(bot for bot in seen["bots"] if bot["id"] == number) | seen

    return own(organiser.next("Inspection", lambda seen: seen["bot"] == number and wanted(own(seen))))


def test_a_launched_bot_is_known_whatever_its_name_and_its_words_are_explained(serve, bots):
    orbit_bot(bots, "chatty", 'print("thinking", file=sys.stderr); move = "FIRE"')
    host = serve()
    organiser = host.organiser()
    assert organiser.lobby("orbit")["folders"] == [{"folder": "chatty", "name": "chatty", "problem": ""}]
    assert launch(organiser, "chatty")["name"] == "chatty"
    host.tcp(54321).send("NAME impostor")
    organiser.lobby(
        "orbit", lambda lobby: [each["name"] for each in lobby["players"]] == ["chatty", "impostor"]
    )
    organiser.tell("Start", game="orbit")
    seen = inspect(organiser, lambda bot: bot["asked"] > 3 and bot["output"] and bot["problems"], "chatty")
    assert (seen["state"], seen["output"][-1]) == ("playing", "thinking")
    assert seen["median_ms"] > 0 and seen["rate"] > 0
    assert {"kind": "received", "text": "FIRE"} in seen["lines"]
    assert any(line["kind"] == "sent" and line["text"].startswith('{"gamestate"') for line in seen["lines"])
    assert "unknown command 'FIRE'; expected" in seen["problems"][0]
    assert organiser.next("Notice", lambda notice: "FIRE" in notice["text"])["text"].startswith(
        "chatty: unknown"
    )
    quiet = inspect(organiser, lambda bot: bot["missed"] > 1, "impostor")
    assert not quiet["launched"]


def test_a_broken_bot_says_why_and_comes_back_when_it_is_saved(serve, bots):
    folder = orbit_bot(bots, "mine", before="import missing_module")
    organiser = serve().organiser()
    organiser.tell("LaunchBot", game="orbit", folder="mine")
    seen = inspect(organiser, lambda bot: bot["state"] == "gone", "mine")
    assert "crashed with exit code 1, and it did not connect" in seen["why"]
    assert "No module named 'missing_module'" in seen["output"][-1]
    orbit_bot(bots, "mine")
    first = seated(organiser)
    orbit_bot(bots, "mine", "move = 'LEFT'")
    second = seated(organiser, other_than=first)
    organiser.tell("Remove", player=second["id"])
    eventually(lambda: not processes_in(folder))


def test_each_match_gets_a_fresh_process_and_the_build_runs_once(serve, bots):
    build = """build = ["{python}", "-c", "open('../builds', 'a').write('x')"]"""
    folder = orbit_bot(bots, "mine", before="open('../runs', 'a').write('x')", manifest=build)
    organiser = serve("--lockstep", "--set", "orbit.rounds=1").organiser()
    organiser.tell("AddHouseBot", game="orbit")
    organiser.tell("LaunchBot", game="orbit", folder="mine")
    organiser.tell("Start", game="orbit")
    assert len(organiser.match("orbit", lambda match: match["phase"] == "finished")["players"]) == 2
    eventually(lambda: (folder.parent / "runs").read_text() == "xx")
    assert (folder.parent / "builds").read_text() == "x"


def test_a_restart_runs_a_bot_afresh_only_if_it_was_saved(serve, bots):
    def write(version):
        orbit_bot(bots, "mine", before=f"open('../runs', 'a').write('{version}')")

    def restarted(match):
        organiser.tell("Restart", match=match["id"])
        return organiser.match("orbit", lambda other: other["id"] > match["id"])

    write(1)
    organiser = serve("--speed", "0.01").organiser()
    launch(organiser, "mine")
    organiser.tell("AddHouseBot", game="orbit", stand_in=True)
    organiser.tell("Start", game="orbit")
    first = organiser.match("orbit")
    second = restarted(first)
    assert (bots / "runs").read_text() == "1"
    write(2)
    third = restarted(second)
    assert (bots / "runs").read_text() == "12"
    assert third["seed"] == first["seed"]
    assert [player["name"] for player in third["players"]] == ["mine", "Bolt"]


@pytest.mark.parametrize("ending", ["removed", "host killed"])
def test_no_process_of_a_bot_outlives_it(serve, bots, ending):
    folder = orbit_bot(
        bots, "forker", before=SPAWNS_A_DAEMON + "import atexit; atexit.register(time.sleep, 999)"
    )
    host = serve()
    organiser = host.organiser()
    bot = launch(organiser, "forker")
    assert len(processes_in(folder)) >= 2
    if ending == "removed":
        organiser.tell("Remove", player=bot["id"])
    else:
        host.process.kill()
    eventually(lambda: not processes_in(folder))


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs a shell")
def test_the_pong_contests_three_scripts_work(serve, bots):
    folder = orbit_bot(bots, "old")
    (folder / "bot.toml").unlink()
    (folder / "build.sh").write_text("#!/bin/sh\ncp bot.py built.py\n")
    (folder / "start.sh").write_text(
        f'#!/usr/bin/env bash\necho "$1 $2" > args.log\nnohup {sys.executable} built.py "$3" &>/dev/null &\n'
    )
    (folder / "stop.sh").write_text("touch stopped.log\n")
    organiser = serve().organiser()
    organiser.tell("Remove", player=launch(organiser, "old")["id"])
    eventually(lambda: (folder / "stopped.log").exists() and not processes_in(folder))
    assert (folder / "args.log").read_text() == "old 127.0.0.1\n"


def test_a_bot_is_never_told_the_secret(serve, bots):
    orbit_bot(bots, "nosy", before="open('env.log', 'w').write(repr(dict(os.environ)))")
    launch(serve().organiser(), "nosy")
    environment = (bots / "nosy" / "env.log").read_text()
    assert "ARENA_SECRET" not in environment and repr(os.environ["PATH"])[1:20] in environment


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('name = "x"\ngame = "orbit"\ncommand = "no-such-program x"', "no-such-program is not installed"),
        ('name = "x"\ngame = "pong"\ncommand = "x"', "is a bot for pong, not orbit"),
        ('name = "x"\ngame = "orbit"\ncomand = "x"', "comand: unknown key; use command"),
        (
            "\ufeffNAME = 'x'\r\nGame = 'Orbit'\r\ncommand = 'x'\r\nbuild = '{python} -c \"exit(3)\"'",
            "build failed with exit code 3",
        ),
    ],
)
def test_a_bot_that_cannot_start_names_the_cause(serve, bots, manifest, message):
    (orbit_bot(bots, "x") / "bot.toml").write_bytes(manifest.encode())
    organiser = serve().organiser()
    organiser.tell("LaunchBot", game="orbit", folder="x")
    assert message in organiser.next("Notice")["text"]


def test_a_launch_called_off_while_it_starts_leaves_no_process(tmp_path):
    async def start_and_cancel():
        command = [sys.executable, "-c", "import time; open('begun', 'w'); time.sleep(60)"]
        starting = asyncio.create_task(ProcessTree(print, daemons=True).start(command, tmp_path))
        for _ in range(3):  # by then the process exists, and asyncio has yet to connect its pipes
            await asyncio.sleep(0)
        if sys.platform != "win32":  # where it is still suspended
            eventually((tmp_path / "begun").exists)
        starting.cancel()
        await asyncio.wait([starting], timeout=20)
        return starting.cancelled()

    assert asyncio.run(start_and_cancel())
    eventually(lambda: not processes_in(tmp_path))
