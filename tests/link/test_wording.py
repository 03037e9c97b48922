import pytest

from arena import link
from arena.league import formats
from arena.league.plan import Entrant, Plan
from arena.league.wording import ordinal, points_text
from arena.link.league import Awaited, Tournament
from arena.link.wording import worded_overview, worded_tournament

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
NETWORK = link.Network(False, "", 0, "", "", "")


def player(seat, kind="person", present=True):
    return link.PlayerInfo(
        0, seat, NAMES[seat or 0], kind, "", 0, "", present, skill="easy" if kind == "house" else None
    )


def finished(*ranks, score=1.0):
    podium = [link.Placing(seat, rank, score, "") for seat, rank in enumerate(ranks)]
    match = link.MatchInfo(1, "pong", "", "", "finished", True, list(map(player, range(len(ranks)))), podium)
    return worded_overview(link.Overview([], [match], None, NETWORK)).matches[0]


def tournament(form, count, results=(), *, games=1, barred=(), levels=("pong",), **news):
    """The results are those of its first games, in the order of play."""
    entrants = [Entrant(name, {}) for name in NAMES[:count]]
    plan = Plan(name="Cup", format=form, levels=dict.fromkeys(levels, ""), entrants=entrants, games=games)
    seats, played = dict.fromkeys(levels, range(2, 4)), {}
    for ranks in results:
        _, match = next(formats.unplayed(formats.board(plan, seats, played, barred)))
        played[match.key] = ranks
    return worded_tournament(Tournament(plan, formats.board(plan, seats, played, barred), **news))


def rows(news, round_number=0):
    bouts = news.board.events[0].rounds[round_number].bouts
    return [[(row.entrant, row.score, row.fate) for row in bout.rows] for bout in bouts]


@pytest.mark.parametrize(
    ("ranks", "headline"),
    [
        ((1,), "Ann scores 1"),
        ((1, 2), "Ann wins"),
        ((1, 1), "A draw"),
        ((1, 1, 3), "2 share the win"),
        ((), ""),
    ],
)
def test_a_headline_says_who_won(ranks, headline):
    assert finished(*ranks).headline == headline


@pytest.mark.parametrize(
    ("score", "text"),
    [(10.0, "10"), (1234567.5, "1,234,567.5"), (1 / 3, "0.33"), (-0.001, "0"), (-2.0, "-2")],
)
def test_a_score_has_at_most_two_decimals(score, text):
    assert finished(1, score=score).podium[0].score_text == text


def test_places_and_points():
    assert list(map(ordinal, (1, 2, 3, 4, 11, 22, 113))) == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "22nd",
        "113th",
    ]
    assert list(map(points_text, (0, 0.5, 1.0, 10.5))) == ["0", "½", "1", "10½"]


def test_a_lobby_counts_its_seats_and_its_line_and_says_what_each_player_is():
    players = [player(0), player(1, "house"), player(2, present=False), player(None, "bot")]
    lobby = link.LobbyInfo("pong", [], "", [], "", None, False, "", False, 2, 3, players)
    (lobby,) = worded_overview(link.Overview([lobby], [], None, NETWORK)).lobbies
    assert (lobby.heading, lobby.waiting) == ("Players · 3 of 3 · 1 in line", "3 waiting")
    assert [each.note for each in lobby.players] == ["", "Easy house bot", "Away", "In line"]


def test_a_bouts_rows_show_a_bye_a_forfeit_and_a_place_still_to_fill():
    assert rows(tournament("knockout", 3)) == [[(0, "bye", "through")], [(1, "", ""), (2, "", "")]]
    assert rows(tournament("knockout", 3), 1) == [[(0, "", ""), (None, "", "")]]
    assert rows(tournament("knockout", 2, [(1, None)])) == [[(0, "1", "through"), (1, "forfeit", "out")]]


def test_a_heat_has_a_title_and_lists_its_best_first():
    news = tournament("heats", 6, [(2, 2, 1)])
    assert rows(news)[0] == [(4, "2", "through"), (0, "½", "out"), (3, "½", "out")]
    assert (news.next.occasion, news.next.round, news.next.bout) == ("Heat 2", 0, 1)


@pytest.mark.parametrize(
    ("news", "state"),
    [
        ({}, "Up next"),
        ({"up_next": "pong/0/1-0/1", "awaited": [Awaited(0, True, False)]}, "Up next"),
        ({"up_next": "pong/0/1-0/1"}, "Playing now"),
        ({"up_next": "pong/0/1-0/1", "paused": True}, "Paused"),
    ],
)
def test_the_next_game_has_a_state_and_an_occasion(news, state):
    coming = tournament("knockout", 2, [(1, 2)], games=3, **news).next
    assert (coming.state, coming.occasion, coming.match.seats) == (state, "Final, game 2", (1, 0))


@pytest.mark.parametrize(
    ("seconds", "shown"), [(None, ("", False)), (61, ("1:01", False)), (10, ("0:10", True))]
)
def test_the_countdown_turns_urgent(seconds, shown):
    news = tournament("knockout", 2, seconds_left=seconds)
    assert (news.countdown, news.urgent) == shown


def test_a_champion_has_a_feat_and_runners_up():
    assert tournament("round-robin", 2).champions is None
    champions = tournament("round-robin", 2, [(2, 1)]).champions
    assert (champions.caption, champions.names, champions.feat) == (
        "Champion",
        "Bo",
        "The best of 2, with 1 point",
    )
    assert [(each.place, each.lines) for each in champions.runners_up] == [("2nd", ["Ann"])]


def test_the_title_can_be_shared_or_go_to_nobody():
    shared = tournament("round-robin", 2, [(1, 1)]).champions
    assert (shared.caption, shared.names) == ("Joint champions", "Ann & Bo")
    news = tournament("round-robin", 2, barred=(0, 1))
    assert (news.champions.caption, news.board.standings[0].record) == ("No champion", "Disqualified")


def test_a_pentathlon_names_each_events_winner_and_each_teams_places():
    news = tournament("pentathlon", 2, [(1, 2)], levels=("pong", "orbit", "boids"))
    winner = news.board.standings[0]
    assert [event.note for event in news.events] == [f"★ {NAMES[winner.entrant]}", "Heats: on now", "Heats"]
    assert (winner.places, news.subtitle) == (["1st", "", ""], "Pentathlon · 2 entrants")
