"""The party in the organiser's and a guest's window, through a real host."""

import psutil
import pygame
import pytest

from arena import link
from arena.host.options import HostOptions
from arena.host.process import HostProcess
from arena.link.party import Vote
from arena.window.own_host import OwnHost
from arena.window.pages import menu
from arena.window.pages.party.grid import cells
from arena.window.session import match_channel, still_channel
from arena.window.ui import PAGE
from tests.support.host import eventually, free_offset, serving


@pytest.fixture
def host(tmp_path):
    """A party outlasts its people, so each test has a host of its own."""
    yield from serving(tmp_path, "--speed", "2")


@pytest.fixture
def guest(host, open_window):
    window = open_window(None)
    window.visit(f"127.0.0.1:{8080 + host.offset}", join_code(host))
    window.wait_for("Menu")
    return window


def join_code(host):
    return host.organiser().next("Overview")["network"]["join_code"]


def party(window):
    return window.shell.session.party


def record_sent(window):
    sent, send = [], window.shell.session.send
    window.shell.session.send = lambda message: (sent.append(message), send(message))
    return sent


def wait_for_people(window, people):
    """Their names, by slot."""

    def here():
        slots = window.shell.session.party_people
        return {slot: sorted(each.player.name for each in members) for slot, members in slots.items()}

    window.until(lambda: here() == people)


def gather(window, *keys):
    window.keys("return")
    wait_for_people(window, {0: ["Player 1"]})
    window.keys(*keys)
    window.until(lambda: len(party(window).members) == 1 + len(keys))


def hurry_to(window, title):
    """Through matches that nobody plays."""
    hurried = set()

    def has_come():
        window.app.frame()
        for match in window.shell.session.live_matches:
            if match.phase == "warm-up":
                window.keys("return")
            elif match.id not in hurried:
                hurried.add(match.id)
                window.shell.send(link.workshop.SetSpeed(match.id, 1000))
        return window.page.title == title

    eventually(has_come, patience=100)


def wait_until_it_listens(window):
    view = window.page._view
    window.until(lambda: window.keys("j") or window.shell.last_input - view.began > view.deaf_seconds)


def test_two_presses_of_enter_start_a_match(window):
    window.post(pygame.MOUSEMOTION, pos=window.pixel("Quit"), rel=(0, 0))  # where the mouse happens to lie
    window.keys("return", "return")
    window.wait_for("Party match")
    session = window.shell.session
    [match] = window.until(lambda: session.live_matches)
    assert [each.name for each in match.players if each.kind == "person"] == ["Player 1"]
    window.until(
        lambda: window.page.heard == match_channel(match.id) and window.page.heard in session.pictures
    )
    assert [page.title for page in window.shell.pages] == ["Menu", "Party match"]


def test_a_held_key_is_repeated_so_that_the_host_does_not_let_go(window):
    sent = record_sent(window)
    window.keys("return", "return")
    window.key_event(pygame.KEYDOWN, "up")
    window.until(lambda: sent.count(link.Hold(0, frozenset({"up"}))) >= 3)


def test_people_join_leave_share_keys_and_pick_names(window):
    gather(window, "z", "v")
    window.pad("a")
    window.keys("b", "c")
    window.type("Ann")
    window.keys("return")
    wait_for_people(window, {0: ["Player 1"], 1: ["Ann"], 4: ["Pad 1"]})
    window.keys("x")
    window.pad("b")
    wait_for_people(window, {0: ["Player 1"]})
    window.choose_by_keys("add person", ("options", 0))
    window.choose_by_keys(("options", [option.label for option in window.page.options].index("Ann")))
    wait_for_people(window, {0: ["Ann", "Player 1"]})
    window.keys("z")  # whose saved name is in use
    wait_for_people(window, {0: ["Ann", "Player 1"], 1: ["Player 2"]})
    window.keys(",")
    window.choose_by_keys(("options", [option.label for option in window.page.options].index("Player 1")))
    wait_for_people(window, {0: ["Ann"], 1: ["Player 2"]})
    assert set(window.routes()) == {key for key, each in window.page.focus.controls.items() if each.focusable}


def test_the_organiser_picks_a_name_from_the_roster_and_removes_a_guest(window, host):
    organiser, phone = host.organiser(), host.screen(code=join_code(host), device="phone")
    organiser.tell("OpenParty")
    organiser.tell("JoinParty", slot=3, name="Z")
    [zed] = organiser.next("Party", lambda news: news["members"])["members"]
    # A rename keeps someone on the roster, as a result does.
    organiser.tell("Rename", contestant=zed["player"]["contestant"], name="Zed")
    organiser.next("Listing")
    organiser.tell("LeaveParty", entrant=zed["entrant"])
    organiser.close()
    window.until(lambda: party(window).stage == "gathering" and not party(window).members)
    gather(window)
    phone.tell("JoinParty", slot=0, name="Bo")
    bo = window.until(lambda: [each for each in party(window).members if each.player.name == "Bo"])[0]
    window.keys(".")
    assert [option.label for option in window.page.options] == ["Type a new name", "Zed"]
    window.click(("options", 1), f"member {bo.entrant}", ("options", 0))
    window.until(
        lambda: [each.player.name for each in party(window).members if each.player.present] == ["Zed"]
    )


def test_launched_and_connected_bots_join_and_can_be_removed(window, host):
    window.shell.send(link.workshop.NewBot("orbit", "ace", "python"))
    window.until(lambda: window.shell.session.lobby("orbit").folders)
    gather(window)
    window.click("add bot", ("options", 0))

    def bots():
        return [each for each in party(window).members if each.player.kind == "bot" and each.player.present]

    host.tcp(54321).send("NAME visitor")
    window.until(lambda: {each.player.name for each in bots()} == {"ace", "visitor"})
    for bot in bots():
        window.click(f"member {bot.entrant}", ("options", 0))
        window.until(lambda gone=bot.entrant: gone not in [each.entrant for each in bots()])


def test_a_cup_runs_by_itself_through_votes_to_a_champion_and_enter_starts_another(window):
    gather(window, "z", "v")
    window.click("rounds left", "rounds left", "rounds left", "start")
    hurry_to(window, "Party podium")
    sent, session = record_sent(window), window.shell.session
    window.key_event(pygame.KEYDOWN, "left")  # still held from the match
    window.wait_for("Party vote")
    choices = party(window).choices
    wait_until_it_listens(window)
    window.keys("w", "h", "7")
    window.key_event(pygame.KEYUP, "left")
    assert [each for each in sent if isinstance(each, Vote)] == [
        Vote(1, choices[1].game),
        Vote(2, choices[2].game),
    ]
    window.until(lambda: set(session.pictures) == {still_channel(f"{c.game}/{c.level}") for c in choices})
    window.until(lambda: sum(bool(each.vote) for each in party(window).members) == 2)
    window.click(choices[1].game)
    hurry_to(window, "Party champion")
    assert party(window).games[1:] == [choices[1].game]
    assert len(party(window).members) == 4
    window.keys("return")
    window.wait_for("Party match")
    assert (party(window).rounds, len(party(window).games)) == (2, 1)


def test_escape_leads_from_the_champion_back_to_gathering(window):
    gather(window)
    window.click(*["rounds left"] * 4, "start")
    hurry_to(window, "Party champion")
    window.keys("escape")
    window.wait_for("Party")
    assert [(each.player.name, each.points) for each in party(window).members] == [("Player 1", 0)]


def test_a_gamepad_alone_pauses_stops_and_puts_away_a_cup_that_then_goes_on(window):
    window.pad("a")
    wait_for_people(window, {4: ["Pad 1"]})
    window.choose_by_pad("voting", "start")
    window.wait_for("Party match")
    window.until(lambda: [match for match in window.shell.session.live_matches if match.phase == "playing"])
    window.pad("b", "start")
    window.choose_by_pad("stop")
    window.wait_for("Party")
    window.choose_by_pad("back", ("options", 1))
    window.until(lambda: party(window).stage == "closed" and window.page.title == "Menu")
    window.pad("a")
    window.until(lambda: "afresh" in window.page.focus.controls)
    window.pad("start")
    window.wait_for("Party match")
    assert not party(window).voting


def test_escape_pauses_and_asks_before_it_stops_the_cup(window):
    window.keys("return", "return")
    window.wait_for("Party match")
    for key, paused in (("escape", True), ("return", False), ("p", True), ("escape", False)):
        window.keys(key)
        window.until(lambda paused=paused: party(window).paused == paused)
        assert party(window).stage != "gathering"


def test_a_guest_waits_for_a_party_plays_in_it_and_leaves(guest, host):
    organiser = host.organiser()
    guest.keys("return")
    guest.app.frame()
    assert set(guest.page.focus.controls) == {"back"}
    organiser.tell("OpenParty")
    wait_for_people(guest, {0: ["Player 1"]})
    organiser.tell("StartCup")
    guest.wait_for("Party match")
    guest.until(lambda: guest.shell.session.pictures)
    guest.keys("escape")
    guest.choose_by_keys(("options", 1))
    wait_for_people(guest, {})
    assert guest.page.title == "Menu"


def test_the_big_screen_shows_an_open_party(guest, host, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(menu, "IDLE_SECONDS", -1)
        guest.wait_for("Big screen")
    organiser = host.organiser()
    organiser.tell("OpenParty")
    guest.wait_for("Party")
    assert not party(guest).members
    organiser.tell("CloseParty")
    guest.wait_for("Big screen")


def test_a_new_host_goes_on_with_the_cup_of_one_that_died(open_window, tmp_path):
    options = HostOptions(data_dir=tmp_path, port_offset=free_offset(), speed=4)
    own_host = OwnHost(options, HostProcess(options))
    try:
        window = open_window(own_host)
        window.wait_for("Menu")
        gather(window, "z")
        window.keys("return")
        hurry_to(window, "Party vote")
        points = {each.player.name: each.points for each in party(window).members}
        hurry_to(window, "Party match")
        for goes_on in (True, False):  # the second time in one round, it waits for the organiser
            session = window.shell.session
            psutil.Process(own_host._process.pid).kill()
            window.until(lambda old=session: window.shell.session is not old and party(window).unfinished)
            wait_for_people(window, {0: ["Player 1"], 1: ["Player 2"]})
            assert {each.player.name: each.points for each in party(window).members} == points
            window.wait_for("Party match" if goes_on else "Party")
        assert party(window).seconds_left is None
    finally:
        own_host.stop()


@pytest.mark.parametrize("count", range(1, 25))
def test_cells_stay_in_their_box_and_apart(count):
    boxes = cells(PAGE, count, (1.2, 2.2), 4)
    assert len(boxes) == count
    assert all(PAGE.inflate(1, 1).contains(box) and len(box.collidelistall(boxes)) == 1 for box in boxes)
