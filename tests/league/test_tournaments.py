"""Tournaments on a real host."""

import os
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress
from random import Random

import pytest

from arena.cli.tournament import tournament
from arena.engine.errors import Refusal
from arena.games import NAMES, find_game
from tests.support.folders import arena, json_lines, orbit_bot, processes_in
from tests.support.host import ARENA, eventually

# The whole of the promise is 50; each costs a start-up.
KILLS = int(os.environ.get("ARENA_KILLS", "5"))


def begin(organiser, game, sources, form="round-robin", **plan):
    entrants = [{"name": name, "sources": {game: source}} for name, source in sources.items()]
    plan = {"name": "Cup", "format": form, "levels": {game: ""}, "entrants": entrants, "unseen": True} | plan
    organiser.tell("BeginTournament", plan=plan)


def house(skill):
    return {"kind": "house", "value": skill}


def news(screen, wanted):
    return screen.next("Tournament", lambda news: news["plan"] and wanted(news))


def over(screen):
    return news(screen, lambda news: news["board"]["over"])["board"]


def played(board):
    return [
        match
        for event in board["events"]
        for each in event["rounds"]
        for bout in each["bouts"]
        for match in bout["matches"]
    ]


def rows(folder, query):
    with suppress(sqlite3.Error), closing(sqlite3.connect(folder / "data" / "results.sqlite3")) as db:
        return db.execute(query).fetchall()
    return []


def test_a_killed_tournament_resumes_to_the_standings_of_an_unbroken_one(tmp_path):
    bots = [
        orbit_bot(tmp_path / "bots", f"every{n}", f"move = 'MISSILE' if states % {n} == 0 else 'LEFT'")
        for n in (7, 19)
    ]
    games = 2 * KILLS // 3 + 1
    command = [
        "tournament",
        "orbit",
        *bots,
        "house:easy",
        "house:medium",
        "--games",
        games,
        "--name",
        "Cup",
        "--json",
    ]
    command += ["--set", "orbit.rounds=1", "--deadline", 60]
    unbroken = json_lines(arena(tmp_path / "unbroken", *command))[-1]
    dice, saved = Random(1), []
    for _ in range(KILLS):
        with subprocess.Popen(
            [*ARENA, *map(str, command), "--data-dir", tmp_path / "data"], stdin=subprocess.DEVNULL
        ) as host:
            if dice.random() < 0.8:
                eventually(
                    lambda saved=saved: len(rows(tmp_path, "SELECT id FROM matches")) > len(saved), 120
                )
            time.sleep(dice.random() * 0.3)
            assert host.poll() is None, "the tournament is too short for this many kills"
            host.kill()
        eventually(lambda: not processes_in(tmp_path / "bots"))
        earlier, saved = saved, rows(tmp_path, "SELECT id, ended FROM matches")
        assert saved[: len(earlier)] == earlier
    assert json_lines(arena(tmp_path, *command))[-1] == unbroken
    assert [list(row) for row in unbroken["standings"]] == [["name", "rank", "points"]] * 4
    query = "SELECT seed, ticks, name, rank FROM matches JOIN entries ON id = match ORDER BY id, seat"
    assert rows(tmp_path, query) == rows(tmp_path / "unbroken", query)
    assert len(rows(tmp_path, query)) == 2 * 6 * games


def test_a_name_cannot_be_resumed_with_another_set_up(tmp_path):
    command = "tournament", "pong", "house:easy", "house:easy", "--name", "Cup"
    arena(tmp_path, *command)
    assert "set up differently" in arena(tmp_path, *command, "--games", 4, code=22).stderr


def test_the_level_can_be_given_as_a_setting(tmp_path):
    arena(
        tmp_path,
        "tournament",
        "pong",
        "house:easy",
        "house:easy",
        "--games",
        1,
        "--set",
        "pong.level=qualifier",
    )
    assert rows(tmp_path, "SELECT level FROM matches") == [("Qualifier",)]


def test_a_pentathlon_plays_every_game(tmp_path):
    done = arena(tmp_path, "tournament", "pentathlon", "house:easy", "house:medium", "--games", 1, "--json")
    assert sum(row["points"] for row in json_lines(done)[-1]["standings"]) == len(NAMES)
    assert rows(tmp_path, "SELECT DISTINCT game FROM matches ORDER BY id") == [(name,) for name in NAMES]


def test_a_person_confirms_and_plays_and_an_absent_one_forfeits(serve):
    host = serve("--speed", "100")
    organiser = host.organiser()
    guest = host.screen(code=organiser.next("Overview")["network"]["join_code"])
    begin(
        organiser,
        "pong",
        {"Here": {"kind": "person"}, "Away": {"kind": "person"}, "Bot": house("hard")},
        "knockout",
        patience=4,
    )
    waiting = news(guest, lambda news: news["seconds_left"])
    assert {(each["entrant"], each["ready"]) for each in waiting["awaited"]} == {(1, False), (2, True)}
    guest.tell("Ready", slot=0, entrant=0)
    assert guest.next("Notice")["text"] == "That entrant is not up next."
    news(guest, lambda news: 0 in [each["entrant"] for each in news["awaited"]])
    guest.tell("Ready", slot=0, entrant=0)
    assert {each["name"] for each in organiser.match("pong")["players"]} == {"Here", "Bot"}
    board = over(guest)
    assert [row["entrant"] for row in board["standings"]] == [2, 0, 1]
    assert set(played(board)[0]["ranks"]) == {1, None}


def test_the_organiser_corrects_replays_and_disqualifies_and_it_is_all_kept(serve):
    host = serve()
    organiser = host.organiser()
    begin(organiser, "pong", {"A": house("easy"), "B": house("medium")})
    (game,) = played(over(organiser))
    organiser.tell("CorrectGame", key=game["key"], ranks=[1, 1])
    news(organiser, lambda news: [row["points"] for row in news["board"]["standings"]] == [0.5, 0.5])
    organiser.tell("CorrectGame", key=game["key"], ranks=None)
    news(organiser, lambda news: played(news["board"]) == [game])
    assert len(rows(host.folder, "SELECT id FROM matches")) == 2
    organiser.tell("Disqualify", entrant=1)
    board = news(organiser, lambda news: news["board"]["standings"][-1]["disqualified"])["board"]
    host.stop()
    organiser = serve().organiser()
    organiser.tell("ResumeTournament", name="Cup")
    assert over(organiser) == board


def test_stopping_a_game_pauses_the_tournament_and_counts_nothing(serve):
    host = serve()
    organiser = host.organiser()
    begin(organiser, "orbit", {"A": house("easy"), "B": {"kind": "person"}})
    news(organiser, lambda news: news["awaited"])
    organiser.tell("Ready", slot=0, entrant=1)
    organiser.tell("Stop", match=news(organiser, lambda news: news["match"])["match"])
    assert played(news(organiser, lambda news: news["paused"])["board"])[0]["ranks"] is None
    assert rows(host.folder, "SELECT key FROM rulings") == []


@pytest.mark.parametrize("drops", [False, True])
def test_a_connected_pong_bot_plays_a_pairing_on_one_connection(serve, drops):
    host = serve()
    organiser, bot = host.organiser(), host.tcp(9090)
    bot.send({"msgType": "join", "data": "wanderer"})
    eventually(lambda: bot.json()["msgType"] == "gameIsOn")

    def play():
        in_the_cup = False
        with suppress(EOFError, OSError, ValueError):
            while message := bot.json():
                in_the_cup |= message["msgType"] == "gameStarted" and "house:hard" in message["data"]
                if message["msgType"] == "gameIsOn":
                    bot.send({"msgType": "pass"}) if in_the_cup else None
                elif message["msgType"] == "gameIsOver" and in_the_cup and drops:
                    bot.close()
                    host.tcp(9090).send({"msgType": "join", "data": "wanderer"})

    threading.Thread(target=play, daemon=True).start()
    organiser.tell("AskEntrants")
    (candidate,) = organiser.next("Entrants")["candidates"]
    begin(organiser, "pong", {"Wanderer": candidate["source"], "House": house("hard")}, games=4)
    board = over(organiser)
    assert "127.0.0.1" not in str(news(host.screen(), bool))
    forfeited = [None in match["ranks"] for match in played(board)]
    assert (forfeited[0], forfeited[-2:]) == (False, [drops, drops])


def test_the_set_up_follows_the_bots_folder(serve, tmp_path):
    organiser = serve().organiser()

    def names():
        organiser.tell("AskEntrants")
        return [each["name"] for each in organiser.next("Entrants")["candidates"]]

    folder = orbit_bot(tmp_path / "data" / "bots", "latecomer")
    assert names() == ["latecomer"]
    shutil.rmtree(folder)
    assert names() == []


def test_only_the_organiser_is_told_a_seed(serve):
    host = serve()
    organiser, watcher = host.organiser(), host.screen()
    begin(organiser, "pong", {"A": house("easy"), "B": house("easy")}, seed="7654321", games=2)
    over(organiser)
    seed = host.organiser().match("pong")["seed"]
    heard = []
    watcher.until(lambda message: heard.append(message) or (message.get("board") or {}).get("over"))
    heard.append(host.screen().match("pong"))
    assert seed and "7654321" not in str(heard) and seed not in str(heard)


@pytest.mark.parametrize("begun_in", ["terminal", "window"])
def test_a_tournament_resumes_under_the_settings_that_it_began_with(serve, tmp_path, begun_in):
    settings = "--set", "orbit.rounds=1", "--set", "orbit.level=belt"
    if begun_in == "terminal":
        arena(
            tmp_path,
            "tournament",
            "orbit",
            "house:easy",
            "house:medium",
            "--games",
            1,
            "--name",
            "Cup",
            *settings,
        )
    else:
        host = serve(*settings)
        begin(organiser := host.organiser(), "orbit", {"A": house("easy"), "B": house("medium")})
        over(organiser)
        host.stop()
    organiser = serve("--set", "orbit.rounds=2").organiser()
    organiser.tell("ResumeTournament", name="Cup")
    organiser.tell("CorrectGame", key=played(over(organiser))[0]["key"], ranks=None)
    eventually(lambda: len(rows(tmp_path, "SELECT id FROM matches")) == 2, 120)
    first, again = rows(tmp_path, "SELECT level, seed, ticks FROM matches")
    assert again == first


def test_a_pentathlon_takes_no_single_level(tmp_path):
    command = "tournament", "pentathlon", "house:easy", "house:easy", "--level", "classic"
    assert "--set GAME.level" in arena(tmp_path, *command, code=22).stderr


def test_a_fault_in_a_match_ends_the_command_with_its_cause(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(find_game("pong").world, "step", lambda *_: 1 / 0)
    with pytest.raises(Refusal, match="stopped before its end"):
        tournament("pong", ["house:easy", "house:hard"], data_dir=tmp_path)
    assert "fault in Arena" in caplog.text
