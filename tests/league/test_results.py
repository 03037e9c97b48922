import csv
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.engine.purpose import CASUAL, PRACTICE
from arena.league.export import export
from arena.league.records import Entry, Record
from arena.league.results import Results, Ruling, Update
from tests.league.test_formats import plan_of
from tests.support.folders import arena, json_lines

AWKWARD = ["=1+1", "+1", "-1", "@x", "'); DROP TABLE matches; --", 'a,"b"', "勝者"]


def bot(name):
    return Contestant(f"id of {name}", name, "bot")


def commit(results, *names, game="pong", ruling=None, purpose=CASUAL, ranks=None):
    """A match in which they finished in this order, unless there are `ranks`."""
    places = zip(ranks, names, strict=True) if ranks else enumerate(names, 1)
    entries = [Entry(n, "bot", rank, -1.5, "why", bot(n).id, purpose.rated) for rank, n in places]
    record = Record(game, "Classic", "=2", 9, 1.8e9, "", purpose.name, entries)
    results.commit(Update(record=record, ruling=ruling, contestants=list(map(bot, names))))


@pytest.fixture
def results(tmp_path):
    with closing(Results(tmp_path)) as results:
        yield results


def test_each_game_has_its_own_ratings_and_history(results):
    for _ in range(3):
        commit(results, "b", "a")
    commit(results, "a", "b", game="orbit")
    assert [(row.name, row.played, row.won) for row in results.leaderboard("pong", 9)] == [
        ("b", 3, 3),
        ("a", 3, 0),
    ]
    assert results.leaderboard("orbit", 9)[0].name == "a"
    latest, middle, first = (played.rating for played in results.history("pong", bot("b").id, 9))
    assert latest == results.leaderboard("pong", 9)[0].rating > middle > first


@given(st.lists(st.integers(1, 12), min_size=2, max_size=12), st.integers(1, 3))
@example([1, 1, 1, 4, 5], 1)
def test_ratings_follow_the_places_and_those_who_tie_stay_level(tmp_path_factory, scores, matches):
    ranks = {f"b{n}": 1 + sum(other < score for other in scores) for n, score in enumerate(scores)}
    with closing(Results(tmp_path_factory.mktemp("ties"))) as results:
        for _ in range(matches):
            commit(results, *ranks, ranks=list(ranks.values()))
        ratings = {row.name: row.rating for row in results.leaderboard("pong", 99)}
    for one, other in permutations(ranks, 2):
        if ranks[one] == ranks[other]:
            assert ratings[one] == pytest.approx(ratings[other])
        elif ranks[one] < ranks[other]:
            assert ratings[one] > ratings[other]


def test_beating_a_crowd_is_worth_no_more_than_a_win(results):
    commit(results, "a", "b")
    commit(results, "a", *map(str, range(99)), game="lander")
    assert results.leaderboard("lander", 1)[0].rating == pytest.approx(
        results.leaderboard("pong", 1)[0].rating
    )


def test_playing_alone_or_against_itself_earns_no_rating(results):
    commit(results, "a")
    commit(results, "a", "a")
    assert results.leaderboard("pong", 9)[0].rating == 0


def test_practice_is_stored_and_changes_no_rating(results):
    commit(results, "a", "b")
    before = results.leaderboard("pong", 9)
    commit(results, "b", "a", "c", purpose=PRACTICE)
    assert results.leaderboard("pong", 9) == before
    assert len(results.history("pong", bot("a").id, 9)) == 1
    assert [(record.purpose, record.entries[0].rated) for record in results.records()] == [
        ("casual", True),
        ("practice", False),
    ]


@given(
    st.lists(
        st.tuples(st.sampled_from(["pong", "orbit"]), st.permutations("abcd"), st.integers(1, 4)), max_size=8
    )
)
def test_a_merge_gives_the_ratings_of_one_who_was_one_all_along(tmp_path_factory, matches):
    with (
        closing(Results(tmp_path_factory.mktemp("two"))) as two,
        closing(Results(tmp_path_factory.mktemp("one"))) as one,
    ):
        for game, order, players in matches:
            commit(two, *order[:players], game=game)
            commit(one, *"".join(order[:players]).replace("b", "a"), game=game)
        two.merge(bot("b"), bot("a"))
        assert list(two.records()) == list(one.records())
        for game in ("pong", "orbit"):
            assert two.leaderboard(game, 9) == one.leaderboard(game, 9)
            assert two.history(game, bot("a").id, 9) == one.history(game, bot("a").id, 9)


def test_a_match_that_ends_after_a_merge_or_rename_follows_it(results):
    commit(results, "a", "b", "c")
    results.merge(bot("b"), bot("a"))
    results.rename(bot("c"), "see")
    commit(results, "b", "c")
    assert [(row.name, row.played) for row in results.leaderboard("pong", 9)] == [("a", 2), ("see", 2)]


def test_a_series_played_before_a_folder_took_up_its_earlier_results_joins_them(results):
    commit(results, "a", "b")
    entry = Entry("a", "bot", 1, 0, "", "its folder", False)
    results.commit(Update(record=Record("pong", "Classic", "1", 9, 1.8e9, "", "experiment", [entry])))
    results.commit(Update(contestants=[replace(bot("a"), aliases=frozenset({"its folder"}))]))
    assert results.matches_played()[bot("a").id] == 2


def test_names_stay_text_in_both_exports(results, tmp_path):
    commit(results, *AWKWARD)
    for name in ("out.csv", "out.JSON"):
        export(results.records(), tmp_path / name)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@x", *AWKWARD[4:]]
    assert (rows[0]["seed"], rows[0]["score"]) == ("'=2", "-1.5")
    (match,) = json.loads((tmp_path / "out.JSON").read_bytes())["matches"]
    assert [entry["name"] for entry in match["entries"]] == AWKWARD


def test_an_export_never_replaces_a_file(results, tmp_path):
    (tmp_path / "out.csv").write_text("mine")
    with pytest.raises(Refusal, match="cannot be written"):
        export(results.records(), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "mine"


def test_a_full_disk_keeps_neither_half_of_a_commit_and_the_next_one_works(results):
    results.commit(Update(tournament=(plan_of("knockout", 2), [])))
    results._connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Refusal, match="disk is full"):
        commit(results, "a", "b", ruling=Ruling("t", "k" * 100_000, (1, 2)))
    assert (list(results.records()), results.progress("t").results) == ([], {})
    commit(results, "a", "b", ruling=Ruling("t", "k", (1, None)))
    assert results.progress("t").results == {"k": (1, None)}


def test_a_newer_database_is_left_alone(results):
    with closing(sqlite3.connect(results.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = results.path.read_bytes()
    with pytest.raises(Refusal, match="newer Arena"):
        commit(results, "a", "b")
    assert results.path.read_bytes() == before


def test_a_damaged_database_is_kept_and_play_goes_on(tmp_path, serve):
    damaged = tmp_path / "data" / "results.sqlite3"
    damaged.parent.mkdir()
    damaged.write_bytes(b"not a database" * 100)
    done = arena(tmp_path, "match", "pong", "house:easy", "house:easy", "--json", code=22)
    assert len(json_lines(done)) == 1 and "results.sqlite3 cannot be used" in done.stderr
    done = arena(tmp_path, "tournament", "pong", "house:easy", "house:easy", "--json", code=22)
    assert len(json_lines(done)[-1]["standings"]) == 2 and "3 results are not saved" in done.stderr
    organiser = serve("--speed", "1000").organiser()
    organiser.tell("AddHouseBot", game="pong", skill="easy")
    organiser.tell("Start", game="pong")
    assert organiser.match("pong", lambda match: match["podium"])
    assert "It is left as it is" in organiser.next("Notice")["text"]
    assert damaged.read_bytes() == b"not a database" * 100
