"""Files as each format version wrote them, which every later release must open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from arena.engine.errors import Refusal
from arena.games import find_game
from arena.league import formats
from arena.league.replay import Replay
from arena.league.results import Results
from arena.store.bots import read_bot
from arena.store.levels import read_level
from arena.store.preferences import PreferencesFile
from tests.support.bots import answer_with

FIRST = Path(__file__).parent / "1"


@pytest.fixture
def data_dir(tmp_path):
    return shutil.copytree(FIRST, tmp_path / "data", copy_function=shutil.copyfile)  # Wine has no CopyFile2


@pytest.mark.parametrize("path", sorted(FIRST.glob("replays/*")), ids=lambda path: path.stem)
def test_every_tick_of_a_replay_can_be_drawn(path):
    replay = Replay(path)
    assert (replay.game.name, "whole" if replay.ending else "cut") == tuple(path.stem.split("-"))
    assert replay.game.stage(replay.setup).layers
    assert len(list(replay.turns())) == replay.ticks >= 20
    assert all(replay.game.scene(replay.setup, replay.state(tick + 1)).shapes for tick in range(replay.ticks))


def test_a_stored_boid_is_where_it_flew_to():
    boid = Replay(FIRST / "replays/boids-cut.arena").state(20).flocks[1].boids[0]
    assert list(boid[:3]) == pytest.approx([0.817, 0.495, -3.14], abs=0.002)


@pytest.mark.parametrize("path", sorted(FIRST.glob("levels/*/*")), ids=lambda path: path.parent.name)
def test_a_level_loads(path):
    assert 2 in read_level(find_game(path.parent.name), path).seats


def test_results_ratings_and_a_tournament_are_all_there(data_dir):
    with closing(Results(data_dir)) as results:
        assert [len(record.entries) for record in results.records()] == [2, 2]
        assert [(row.name, row.won) for row in results.leaderboard("pong", 9)] == [
            ("house:medium", 2),
            ("house:easy", 0),
        ]
        progress = results.progress("Sample")
    board = formats.board(progress.plan, {"pong": range(2, 3)}, progress.results, progress.disqualified)
    assert board.over and [(row.entrant, row.points) for row in board.standings] == [(1, 2), (0, 0)]


def test_preferences_load(data_dir):
    file = PreferencesFile(data_dir)
    kept = file.preferences
    assert not file.problem
    assert (kept.volume, kept.reduced_motion, kept.names[1], kept.binding("Space")) == (
        35,
        True,
        "勝者",
        (0, "a"),
    )


def test_a_bots_manifest_loads():
    bot = read_bot(FIRST / "bot")
    assert (bot.name, bot.game, bot.command, bot.build) == (
        "sample",
        "orbit",
        ("{python}", "bot.py", "{port}"),
        ("make", "all"),
    )


def test_a_partys_database_keeps_every_match_and_rating(data_dir):
    party = data_dir / "party"
    exported = json.loads((party / "export.json").read_bytes())["matches"]
    for _ in range(2):  # the first opening migrates it
        with closing(Results(party)) as results:
            records = msgspec.to_builtins(list(results.records()))
            ratings = {
                game: {
                    row.name: [
                        *(row.rating, row.played, row.won),
                        [played.rating for played in results.history(game, row.contestant, 99)],
                    ]
                    for row in results.leaderboard(game, 99)
                }
                for game in ("orbit", "lander")
            }
        assert ratings == json.loads((party / "ratings.json").read_bytes())
        for record in records:
            assert record.pop("purpose") == "casual"
            assert all(entry.pop("rated") and entry.pop("contestant") for entry in record["entries"])
        assert records == exported


def test_a_migration_that_fails_leaves_the_database_as_it_was(data_dir):
    def dump():
        with closing(sqlite3.connect(data_dir / "results.sqlite3")) as db:
            return list(db.iterdump()), db.execute("PRAGMA user_version").fetchone()

    with closing(sqlite3.connect(data_dir / "results.sqlite3")) as db, db:
        db.execute("UPDATE tournaments SET plan = 'cut sh'")
    before = dump()
    with closing(Results(data_dir)) as results, pytest.raises(Refusal, match="left as it is"):
        results.tournaments()
    assert dump() == before


def test_its_tournament_resumes_with_its_connected_bots_who_keep_their_ratings(tmp_path, serve):
    shutil.copytree(FIRST / "party", tmp_path / "data", copy_function=shutil.copyfile)
    host = serve()
    organiser = host.organiser()
    for name, move in (("ace", "PASS"), ("ace-2", "MINE")):
        answer_with(host.tcp(54321), "ace", move)
        organiser.lobby("orbit", lambda lobby, name=name: name in [each["name"] for each in lobby["players"]])
    organiser.tell("ResumeTournament", name="Twins")
    board = organiser.next("Tournament", lambda news: news["board"] and news["board"]["over"])["board"]
    assert [(row["entrant"], row["points"]) for row in board["standings"]] == [(0, 2), (1, 1), (2, 0)]
    before = json.loads((FIRST / "party/ratings.json").read_bytes())["orbit"]["ace"][1]
    organiser.tell("AskLeaderboard", game="orbit")
    played = {row["name"]: row["played"] for row in organiser.next("Leaderboard")["ratings"]}
    assert (played["ace"], played["ace-2"]) == (before + 1, 1)
