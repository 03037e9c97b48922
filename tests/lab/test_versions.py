"""The code and the level that play are those that were meant."""

import os
import subprocess
import time

import pytest

from tests.host.test_launching import launch, seated
from tests.league.test_tournaments import begin, house, news, over, rows
from tests.support.folders import arena, json_lines, orbit_bot
from tests.support.host import ARENA, eventually

SHORT = "--set", "orbit.rounds=1"
UNTIDY = """
open("../beside.txt").read()
open("notes.txt", "a").write("more")
open("last.json", "w").write(str(time.time()))
open(f"game-{os.getpid()}.csv", "w")
"""


def untidy_bot(parent, each_state=""):
    folder = orbit_bot(parent, "ace", each_state, before=UNTIDY)
    for name in ("../beside.txt", "notes.txt", "last.json"):
        (folder / name).touch()
    return folder


def played(tmp_path):
    return len(rows(tmp_path, "SELECT id FROM matches"))


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_save_stops_a_series_and_what_a_bot_writes_itself_does_not(tmp_path, command):
    bot = untidy_bot(tmp_path)
    options = "--games", "99", *SHORT, "--data-dir", tmp_path / "data"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*ARENA, command, "orbit", bot, "house:easy", *options], **pipes) as series:
        assert all("1. " in series.stdout.readline() for _ in range(5))
        untidy_bot(tmp_path, "raise ValueError('the new version')")
        printed, told = series.stdout.read(), series.stderr.read()
    assert series.returncode == 22 and "bot.py has changed" in told
    assert "forfeit" not in printed and played(tmp_path) < 20


def test_a_mended_bot_plays_its_tournament_afresh_and_an_unchanged_one_is_told_that_it_is_over(tmp_path):
    command = "tournament", "orbit", untidy_bot(tmp_path, "move = 'MINE'"), "house:easy", *SHORT
    for name in ([], ["--name", "Cup"]):
        assert "over already" not in arena(tmp_path, *command, *name).stderr
        assert "over already" in arena(tmp_path, *command, *name).stderr
    assert played(tmp_path) == 4
    untidy_bot(tmp_path)
    assert (
        "bot.py has changed since ace entered" in arena(tmp_path, *command, "--name", "Cup", code=22).stderr
    )
    for _ in range(2):
        arena(tmp_path, *command)
        assert played(tmp_path) == 6
    (tmp_path / "ace" / "weights.bin").touch()
    arena(tmp_path, *command)
    assert played(tmp_path) == 8


def test_a_build_that_differs_each_time_makes_no_new_version(tmp_path):
    build = """build = ["{python}", "-c", "import time; open('made.py', 'w').write(str(time.time()))"]"""
    bot = orbit_bot(tmp_path, "ace", manifest=build)
    arena(tmp_path, "match", "orbit", bot, "house:easy", "--games", 2, *SHORT)
    for _ in range(2):
        arena(tmp_path, "tournament", "orbit", bot, "house:easy", *SHORT)
    assert played(tmp_path) == 4


def test_in_the_app_a_save_pauses_the_tournament_and_playing_on_builds_the_new_code(tmp_path, serve):
    build = """build = ["{python}", "-c", "open('../builds', 'a').write('x')"]"""
    bot = orbit_bot(tmp_path / "data" / "bots", "ace", manifest=build)
    organiser = serve(*SHORT).organiser()
    begin(organiser, "orbit", {"A": {"kind": "folder", "value": "ace"}, "B": house("easy")})
    key = over(organiser)["events"][0]["rounds"][0]["bouts"][0]["matches"][0]["key"]
    orbit_bot(bot.parent, "ace", "move = 'LEFT'", manifest=build)
    organiser.tell("CorrectGame", key=key, ranks=None)
    news(organiser, lambda news: news["paused"])
    organiser.tell("PauseTournament", paused=False)
    over(organiser)
    assert (played(tmp_path), (bot.parent / "builds").read_text()) == (2, "xx")


@pytest.mark.parametrize("option", ["--level={}", "--set=bomber.level={}"])
def test_a_tournament_keeps_its_own_copy_of_the_level(tmp_path, option):
    level = tmp_path / "mine.toml"
    text = 'version = 1\ntitle = "Mine"\nfewest_players = 2\nwalls_close_after = 1\nmap = "{}"'
    level.write_text(text.format("0 1 2"))
    command = "tournament", "bomber", *["house:easy"] * 5, "--format=heats", option.format(level), "--json"
    first, games = json_lines(arena(tmp_path, *command)), played(tmp_path)
    level.write_text(text.format("0 1 2 3 4"))
    assert json_lines(arena(tmp_path, *command)) == first
    level.unlink()
    assert (json_lines(arena(tmp_path, *command)), played(tmp_path)) == (first, games)


def test_in_a_lobby_any_save_rebuilds_a_bot_whatever_its_date(tmp_path, serve):
    build = """build = ["{python}", "-c", "open('../builds', 'a').write('x')"]"""
    bots = tmp_path / "data" / "bots"
    folder = orbit_bot(bots, "ace", manifest=build)
    organiser = serve().organiser()
    bot = launch(organiser, "ace")
    for number, age in enumerate((86400, -3600, 0), 2):
        (saved := tmp_path / "copy.py").write_text(str(number))
        os.utime(saved, (time.time() - age,) * 2)
        saved.replace(folder / f"part{number % 2}.py")
        bot = seated(organiser, other_than=bot)
        assert (bots / "builds").read_text() == "x" * number


@pytest.mark.parametrize(("name", "starts"), [("log.txt", 1), ("new.json", 1), ("status.json", 2)])
def test_in_a_lobby_a_bot_that_keeps_writing_in_its_folder_stays_up(tmp_path, serve, name, starts):
    before = f"""
open("../starts", "a").write("x")
def write():
    for beat in range(999):
        time.sleep(0.1)
        open("{name}", "w").write(str(time.time()))
        open("../beats", "w").write(str(beat))
__import__("threading").Thread(target=write, daemon=True).start()
"""
    bots = tmp_path / "data" / "bots"
    folder = orbit_bot(bots, "ace", before=before)
    for old in ("log.txt", "status.json", "../beats"):
        (folder / old).write_text("0")
    launch(serve().organiser(), "ace")
    eventually(lambda: int((bots / "beats").read_text() or 0) > 35)
    assert len((bots / "starts").read_text()) == starts
