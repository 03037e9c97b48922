"""What is stored stays stored, and what is not is never reported as stored."""

import asyncio
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from arena.cli.match import match
from arena.cli.tournament import tournament
from arena.engine.errors import Refusal
from arena.host.options import HostOptions
from arena.lab.private_host import private_host
from arena.league import saver
from arena.league.records import Record
from arena.league.results import Results, Ruling, Update
from arena.league.saver import Saver, reading
from tests.league.test_tournaments import begin, house, news, over, played, rows
from tests.support.folders import arena, json_lines
from tests.support.host import ARENA, PATIENCE, ROOT, eventually

HOUSE = "house:easy", "house:medium"


def update(seed, ruling=None):
    return Update(record=Record("pong", "Classic", seed, 9, 1.8e9, "", "casual", []), ruling=ruling)


def seeds(tmp_path):
    return [seed for (seed,) in rows(tmp_path, "SELECT seed FROM matches ORDER BY id")]


@contextmanager
def locked(tmp_path, kind="IMMEDIATE"):
    with closing(Results(tmp_path / "data")) as results:
        results.tournaments()
    with closing(sqlite3.connect(results.path, isolation_level=None)) as db:
        db.execute(f"BEGIN {kind}")
        yield


def test_a_copy_of_the_one_file_is_whole_while_the_host_runs(tmp_path, serve):
    organiser = serve().organiser()
    begin(organiser, "pong", {"A": house("easy"), "B": house("easy")}, games=5)
    over(organiser)
    (tmp_path / "stick" / "data").mkdir(parents=True)
    shutil.copy(tmp_path / "data" / "results.sqlite3", tmp_path / "stick" / "data")
    assert len(seeds(tmp_path / "stick")) == 5


def test_what_waits_is_saved_in_order_and_once_whoever_gets_to_it(tmp_path):
    with closing(Saver(tmp_path / "data")) as one, closing(Saver(tmp_path / "data")) as other:
        with locked(tmp_path):
            for seed in "abc":
                one.save(update(seed))
            assert one.problem.startswith("3 results are not saved") and "is locked" in one.problem
            other.take_up_files()
        other.save(update("d"))
        one.try_again()
        assert (one.problem, seeds(tmp_path)) == ("", list("abcd"))
    assert not list((tmp_path / "data" / "unsaved").iterdir())


def test_a_tournaments_game_is_stored_once_whoever_plays_it_again(tmp_path):
    with closing(Results(tmp_path / "data")) as results:
        results.commit(update("a", Ruling("t", "k", (1, 2))), update("b", Ruling("t", "k", (2, 1))))
    assert seeds(tmp_path) == ["a"]


@pytest.mark.parametrize("command", [match, tournament])
@pytest.mark.parametrize("frees_up", [False, True])
def test_on_a_full_disk_results_are_tried_again_or_the_command_fails(
    tmp_path, monkeypatch, command, frees_up
):
    def no_space(*_):
        raise OSError(28, "No space left on device")

    def commit(self, *updates, commit=Results.commit):
        if not (frees_up and sum(bool(each.record) for each in updates) == 4):
            raise Refusal("the disk is full")
        commit(self, *updates)

    monkeypatch.setattr(Path, "write_bytes", no_space)
    monkeypatch.setattr(Results, "commit", commit)
    monkeypatch.setattr(saver, "LAST_TRY_SECONDS", 0)
    options = {"jobs": 1} if command is match else {}
    if frees_up:
        command("pong", HOUSE, games=4, data_dir=tmp_path / "data", **options)
        assert len(seeds(tmp_path)) == 4
    else:
        with pytest.raises(Refusal, match=r"4 results are not saved\. the disk is full\. .* is lost"):
            command("pong", HOUSE, games=4, data_dir=tmp_path / "data", **options)


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_replay_that_cannot_be_written_is_no_success(tmp_path, command):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "replays").touch()
    done = arena(tmp_path, command, "pong", *HOUSE, "--games", 2, code=22)
    assert "2 of the replays could not be saved" in done.stderr and len(seeds(tmp_path)) == 2


def test_a_tournament_that_begins_behind_a_lock_is_kept_whole_and_not_played_twice(tmp_path):
    command = "tournament", "pong", *HOUSE, "--games", 4, "--json"
    with locked(tmp_path):
        first = arena(tmp_path, *command, code=22)
    assert "4 results are not saved" in first.stderr and not seeds(tmp_path)
    again = arena(tmp_path, *command)
    assert json_lines(again) == json_lines(first) and "over already" in again.stderr
    assert len(seeds(tmp_path)) == 4


def test_a_tournament_waits_for_a_database_that_it_cannot_even_read(tmp_path, serve):
    organiser = serve().organiser()
    with locked(tmp_path, "EXCLUSIVE"):
        begin(organiser, "pong", {"A": house("easy"), "B": house("easy")})
        assert "is locked" in organiser.next("Notice")["text"]
    over(organiser)
    assert len(seeds(tmp_path)) == len(rows(tmp_path, "SELECT name FROM tournaments")) == 1


def test_a_tournament_that_a_lock_keeps_from_resuming_says_what_to_do(tmp_path, monkeypatch):
    async def resume():
        async with private_host(["pong"], HostOptions(data_dir=tmp_path / "data")) as host:
            with locked(tmp_path, "EXCLUSIVE"):
                await host.tournaments.resume("Cup")

    monkeypatch.setattr("arena.host.tournament.tournaments.LOCK_SECONDS", 0)
    with pytest.raises(Refusal, match=r"is locked\. Close .* and then resume the tournament Cup"):
        asyncio.run(resume())


@pytest.mark.parametrize(
    "quits", [False, pytest.param(True, marks=pytest.mark.skipif("sys.platform == 'win32'"))]
)
def test_a_host_plays_on_behind_a_lock_and_loses_nothing(tmp_path, serve, quits):
    host = serve()
    organiser = host.organiser()
    with locked(tmp_path):
        begin(organiser, "pong", {"A": house("easy"), "B": house("easy")}, games=10)
        over(organiser)
        if quits:
            host.process.send_signal(signal.SIGINT)
            assert host.process.wait(PATIENCE) == 22
            host.logged("10 results are not saved")
    if quits:
        assert "house:easy" in arena(tmp_path, "results").stdout
    else:
        assert not organiser.next("Notice", lambda notice: "is saved now" in notice["text"])["problem"]
    assert len(seeds(tmp_path)) == 10


@pytest.mark.parametrize("change", ["result", "correction", "two corrections", "disqualification"])
def test_what_the_board_has_shown_survives_a_crash_however_slow_saving_is(tmp_path, serve, change):
    def marks(board):
        return [game["ranks"] for game in played(board)], [row["disqualified"] for row in board["standings"]]

    host = serve()
    organiser = host.organiser()
    begin(organiser, "pong", {name: {"kind": "person"} for name in "ABC"}, patience=3600)
    before = news(organiser, lambda news: news["awaited"])["board"]
    with locked(tmp_path):
        if change == "result":
            organiser.tell("Ready", slot=0, entrant=played(before)[0]["seats"][0])
            organiser.tell("Ready", slot=1, entrant=played(before)[0]["seats"][1])
        elif change == "disqualification":
            organiser.tell("Disqualify", entrant=1)
        else:
            for game in played(before)[: 2 if change == "two corrections" else 1]:
                organiser.tell("CorrectGame", key=game["key"], ranks=[1, 1])
        shown = marks(news(organiser, lambda news: marks(news["board"]) != marks(before))["board"])
        host.process.kill()
        host.process.wait()
    organiser = serve().organiser()
    organiser.tell("ResumeTournament", name="Cup", paused=True)
    kept = marks(news(organiser, bool)["board"])
    assert kept[1] == shown[1]
    assert all(ranks in (None, again) for ranks, again in zip(shown[0], kept[0], strict=True))


def test_one_tournament_is_played_by_one_arena_at_a_time(tmp_path, serve):
    organiser = serve().organiser()
    begin(organiser, "pong", {"A": house("easy"), "B": {"kind": "person"}})
    news(organiser, bool)
    other = serve().organiser()
    other.tell("ResumeTournament", name="Cup")
    assert "is open in another Arena" in other.next("Notice")["text"]
    organiser.tell("ResumeTournament", name="Cup", paused=True)
    news(organiser, lambda news: news["paused"])
    organiser.tell("CloseTournament")
    organiser.next("Tournament", lambda news: not news["plan"])
    other.tell("ResumeTournament", name="Cup")
    assert news(other, bool)["plan"]["name"] == "Cup"


def test_the_same_command_in_two_terminals_rates_each_game_once(tmp_path):
    command = [*ARENA, "tournament", "pong", *HOUSE, "--games", "40", "--data-dir", tmp_path / "data"]
    both = [subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) for _ in range(2)]
    eventually(lambda: all(each.poll() is not None for each in both), 120)
    assert 0 in [each.returncode for each in both]
    assert rows(tmp_path, "SELECT played FROM ratings") == [(40,), (40,)]


@pytest.mark.skipif(sys.platform == "win32", reason="a folder's permissions are not set this way")
def test_a_read_only_folder_is_read_and_left_as_it_is_even_from_an_earlier_release(tmp_path, monkeypatch):
    folder = tmp_path / "cd"
    folder.mkdir()
    before = Path(shutil.copy(ROOT / "tests/formats/1/party/results.sqlite3", folder)).read_bytes()
    folder.chmod(0o555)

    def refuse(*_):  # as the permissions do for anyone but root
        raise PermissionError

    monkeypatch.setattr(Path, "touch", refuse)
    with reading(folder) as results:
        assert results.leaderboard("orbit", 9)
    assert [file.read_bytes() for file in folder.iterdir()] == [before]
