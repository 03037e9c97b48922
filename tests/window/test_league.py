"""Tournaments in the window, against a real host."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from arena.games import NAMES
from arena.host.options import HostOptions
from arena.host.process import HostProcess
from arena.league import formats
from arena.league.plan import MAX_ENTRANTS, Entrant, Plan, Source
from arena.link import league
from arena.link.wording import worded_tournament
from arena.window.own_host import OwnHost
from arena.window.pages.league.sheets import STANDINGS, BoardLayout
from arena.window.ui import PAGE
from tests.support.host import free_offset, serving
from tests.window.driver import borrowed

PERSON, HOUSE = Source("person"), Source("house", "hard")


@pytest.fixture(scope="module")
def fast_host(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("league"), "--speed", "40", "--set", "orbit.rounds=1")


@pytest.fixture
def window(fast_host, open_window):
    driver = open_window(borrowed(fast_host))
    driver.wait_for("Menu")
    yield driver
    driver.shell.send(league.CloseTournament())
    driver.until(lambda: not news(driver).plan)


@pytest.fixture(autouse=True)
def brief_podium(monkeypatch):
    monkeypatch.setattr("arena.window.pages.results.TOURNAMENT_SECONDS", 1)


def news(window):
    return window.shell.session.tournament


def plan_of(name, sources, form="knockout", games=("pong",), **rest):
    entrants = [Entrant(who, dict.fromkeys(games, source)) for who, source in sources.items()]
    return Plan(name=name, format=form, levels=dict.fromkeys(games, ""), entrants=entrants, **rest)


def begin(window, *arguments, **rest):
    window.shell.send(league.BeginTournament(plan_of(*arguments, **rest)))
    window.wait_for("Tournament")


def wait_for_call(window, *entrants):
    window.until(
        lambda: getattr(window.page, "up_next", None) and set(window.page.up_next.missing) == set(entrants)
    )


def results(window):
    return [match.ranks for _, match in formats.matches(news(window).board)]


def assert_all_within_reach(window):
    window.app.frame()
    controls = window.page.focus.controls
    assert all(PAGE.contains(control.box) for control in controls.values())
    assert set(window.routes()) == {key for key, control in controls.items() if control.focusable}


def test_the_keyboard_alone_takes_a_cup_from_set_up_to_champion(window):
    window.choose_by_keys("Tournament", "tab pong", "unseen", "add people")
    window.type("李小龙")
    window.keys("return")
    window.choose_by_keys("add house bots", ("options", 3))
    assert_all_within_reach(window)
    window.choose_by_keys("start")
    wait_for_call(window, 0)
    assert [each.name for each in news(window).plan.entrants] == ["李小龙", "Vex", "Bolt", "Pip"]
    window.until(lambda: news(window).seconds_left)
    window.keys("m")
    window.wait_for("Results")
    assert "李小龙" in [player.name for player in window.page.match.players]
    assert "again" not in window.page.focus.controls
    shown = set()

    def play_on():
        if match := getattr(window.page, "match", None):
            shown.add(frozenset(player.kind for player in match.players))
        elif getattr(window.page, "up_next", None) and window.page.up_next.missing:
            window.keys("m")
        return window.page.title == "Champion"

    window.until(play_on)
    assert shown == {frozenset({"person", "house"})}, "an unseen game was shown"
    window.keys("return")
    assert window.page.title == "Tournament" and news(window).board.over


def test_a_team_fields_someone_for_each_game_and_the_order_is_the_seeding(window, fast_host):
    bot = fast_host.tcp(54321)
    bot.send("NAME comet")
    window.click("Tournament", "add people")
    window.type("Ann, Bo, Ann")
    window.keys("return")
    assert window.page.title == "People", "a name was taken twice"
    window.keys(*["backspace"] * len(", Ann"), "return")
    draft = window.page.draft
    window.until(lambda: window.click("add bots") or window.page.title == "Bots")
    window.click(("options", 0))
    assert window.page.focus.controls["start"].press is None, "comet plays only Orbit"
    window.click(("entrants", 2))
    for row, game in enumerate(NAMES):
        if game != "orbit":
            window.click(("options", row), ("options", 0))
    window.click("close", ("entrants", 2, "up"), "back", "Tournament")
    assert window.page.draft is draft
    window.click("start")
    window.wait_for("Tournament")
    plan = news(window).plan
    assert [entrant.name for entrant in plan.entrants] == ["Ann", "comet", "Bo"]
    kinds = {game: source.kind for game, source in plan.entrants[1].sources.items()}
    assert kinds == dict.fromkeys(NAMES, "person") | {"orbit": "connected"}
    bot.close()


def test_each_person_confirms_with_their_own_button(window):
    begin(window, "Buttons", {"Ann": PERSON, "Bo": PERSON, "player 2": PERSON}, "heats", ("orbit",))
    wait_for_call(window, 0, 1, 2)
    window.keys("z")
    wait_for_call(window, 0, 1)
    window.keys("z", "x")
    wait_for_call(window, 0, 1, 2)
    window.pad("a")
    window.choose_by_pad(("options", 1))
    wait_for_call(window, 0, 2)
    window.click("ready 0")
    wait_for_call(window, 2)
    window.keys("v")
    window.wait_for("Orbit match")
    assert {each.name: each.slot for each in window.page.match.players} == {
        "Ann": 0,
        "Bo": 4,
        "player 2": 2,
    }


def test_pressing_keys_does_not_hold_the_podium_over_the_next_call(window):
    begin(
        window,
        "Eager",
        {"Player 1": PERSON, "A": HOUSE, "B": HOUSE},
        "round-robin",
        patience=3600,
        unseen=True,
    )
    wait_for_call(window, 0)
    window.keys("m")
    window.wait_for("Results")

    def press_until_it_goes():
        window.keys("x")
        return window.page.title != "Results"

    window.until(press_until_it_goes)
    wait_for_call(window, 0)


def test_a_guests_window_comes_to_the_board_confirms_and_gives_no_orders(fast_host, open_window):
    organiser = fast_host.organiser()
    guest = open_window(None)
    guest.visit(f"127.0.0.1:{8080 + fast_host.offset}", organiser.next("Overview")["network"]["join_code"])
    guest.wait_for("Menu")
    entrants = [{"name": "Gus", "sources": {"pong": {"kind": "person"}}}]
    entrants.append({"name": "Bot", "sources": {"pong": {"kind": "house", "value": "hard"}}})
    plan = {"name": "Guests", "format": "knockout", "levels": {"pong": ""}, "entrants": entrants}
    organiser.tell("BeginTournament", plan=plan)
    wait_for_call(guest, 0)
    guest.click("bout 0 0")
    assert guest.page.title == "Tournament" and "pause" not in guest.page.focus.controls
    guest.keys("m")
    guest.wait_for("Results")
    guest.wait_for("Champion")
    organiser.tell("CloseTournament")
    guest.wait_for("Menu")


def test_the_window_follows_each_seen_game_and_comes_back(window):
    window.shell.send(league.BeginTournament(plan_of("Seen", {"A": HOUSE, "B": Source("house", "easy")})))
    titles = []
    window.until(lambda: titles.append(window.page.title) or titles[-1] == "Champion")
    assert list(dict.fromkeys(title for title in titles if title not in ("Menu", "Tournament"))) == [
        "Pong match",
        "Results",
        "Champion",
    ]


def test_the_big_screen_shows_the_board_the_game_and_the_champion_as_the_host_says(window, fast_host):
    window.click("Matches", "big screen")
    session, people = window.shell.session, {"Ann": PERSON, "Bot": HOUSE}
    begin(window, "Projected", people, patience=3600)
    window.keys("escape")
    assert window.page.title == "Matches", "the board is part of the big screen"
    window.click("big screen")
    window.wait_for("Tournament")
    phone = fast_host.screen(code=session.overview.network.join_code)
    phone.tell("Ready", slot=0, entrant=0)
    window.until(lambda: window.page.title == "Big screen" and window.page.heard)
    assert window.page.heard == f"match:{session.overview.on_show.match}"
    window.wait_for("Champion")
    window.shell.send(league.CloseTournament())
    window.until(lambda: window.page.title == "Big screen" and session.overview.on_show.demo)
    phone.close()


def test_the_organiser_pauses_corrects_replays_disqualifies_closes_and_resumes(window):
    begin(window, "Rulings", dict.fromkeys("ABC", PERSON), "round-robin", patience=3600)
    window.pad("start")
    window.until(lambda: news(window).paused)
    window.choose_by_pad("tab pong", "bout 0 0")
    window.pad("down", "right")
    window.choose_by_pad("save")
    window.until(lambda: results(window) == [(1, 2), None, None])
    window.choose_by_pad("bout 0 0", "again")
    window.until(lambda: results(window) == [None, None, None])
    window.choose_by_pad(f"tab {STANDINGS}", "standing 0", ("options", 1))
    window.until(lambda: news(window).board.standings[-1].disqualified)
    board = news(window).board
    window.choose_by_pad("close tournament", ("options", 1))
    window.wait_for("Menu")
    window.choose_by_pad("Tournament")
    window.until(lambda: window.page.focus.controls["resume"].press)
    window.choose_by_pad("resume", ("options", 0))
    window.wait_for("Tournament")
    assert news(window).board == board


def test_an_absent_person_forfeits_when_the_countdown_ends(window):
    begin(window, "Absent", {"Away": PERSON, "Player 1": PERSON}, patience=4)
    window.keys("p")
    window.until(lambda: news(window).paused)
    wait_for_call(window, 0, 1)
    window.keys("m")
    wait_for_call(window, 0)
    window.keys("p")
    window.wait_for("Champion")
    assert [set(ranks) for ranks in results(window)] == [{1, None}]
    assert news(window).board.standings[0].entrant == 1
    window.wait_for_seats("pong")


@pytest.mark.parametrize("form", ["knockout", "round-robin", "heats", "pentathlon"])
def test_every_control_of_the_largest_board_is_in_view_and_within_reach(window, form):
    games = NAMES if form == "pentathlon" else ("orbit",)
    begin(window, f"Large {form}", {f"{'W' * 20} {n}": PERSON for n in range(MAX_ENTRANTS)}, form, games)
    for tab in (STANDINGS, games[0]):
        window.click(f"tab {tab}")
        assert_all_within_reach(window)
        window.keys("page up")
        assert_all_within_reach(window)


@pytest.mark.parametrize(("form", "seats"), [("knockout", 2), ("round-robin", 2), ("heats", 3), ("heats", 8)])
@pytest.mark.parametrize("count", [2, 3, 9, 16, 17, 33, 64])
def test_the_sheets_show_every_bout_and_every_entrant(form, seats, count):
    plan = plan_of("Cup", {str(n): HOUSE for n in range(count)}, form)
    board = formats.board(plan, {"pong": range(2, seats + 1)}, {}, ())
    bout, match = next(formats.unplayed(board))
    layout = BoardLayout(worded_tournament(league.Tournament(plan, board, match.key)))
    shown = {id(card.bout) for sheet in layout.tabs["pong"] for cards in sheet.columns for card in cards}
    assert shown == {id(each) for round_ in board.events[0].rounds for each in round_.bouts}
    assert [row for sheet in layout.tabs[STANDINGS] for row in sheet.standings] == board.standings
    assert layout.next_bout is bout


def test_the_podium_shows_although_the_players_are_back_in_the_lobby_before_it(window, fast_host):
    window.shell.send(league.AskEntrants())
    database = fast_host.folder / "data" / "results.sqlite3"
    window.until(database.exists)
    window.click("pong")
    window.wait_for_seats("pong", "Player 1", "Pip")
    with closing(sqlite3.connect(database, timeout=30)) as slow_disk:
        slow_disk.execute("BEGIN IMMEDIATE")
        window.click("start")
        window.skip_warm_up()
        window.until(lambda: window.seated("pong"))
        assert window.page.match.phase == "playing"
    window.wait_for("Results")
    assert len(window.page.match.podium) == 2


def test_a_new_host_resumes_the_tournament_of_one_that_died(open_window, tmp_path):
    options = HostOptions(data_dir=tmp_path, port_offset=free_offset())
    own_host = OwnHost(options, HostProcess(options))
    try:
        window = open_window(own_host)
        window.wait_for("Menu")
        begin(window, "Phoenix", dict.fromkeys("ABC", PERSON), patience=3600)
        wait_for_call(window, 1, 2)
        window.shell.send(league.CorrectGame(news(window).up_next, (1, 1)))
        window.until(lambda: results(window) == [(1, 1), None] and news(window).awaited)
        for paused in (False, True):  # the second time in one game, it waits for the organiser
            session = window.shell.session
            window.app.frame()
            psutil.Process(own_host._process.pid).kill()
            window.until(lambda old=session: window.shell.session is not old and news(window).plan)
            window.wait_for("Tournament")
            window.until(lambda paused=paused: news(window).paused == paused)
            assert results(window) == [(1, 1), None]
            window.until(lambda paused=paused: paused or news(window).awaited)
    finally:
        own_host.stop()
