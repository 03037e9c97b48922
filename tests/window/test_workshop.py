"""Making, inspecting and debugging bots in the organiser's window."""

from pathlib import Path
from time import perf_counter

import pygame
import pytest
from msgspec.structs import replace

from arena.link.workshop import DropBot, SetLockstep
from arena.window.pages.lobby import bots as bots_panel
from tests.support.folders import orbit_bot, processes_in
from tests.support.host import Host

ORBIT = 54321


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    """Its own, because these tests fill the bots folder."""
    host = Host(tmp_path_factory.mktemp("workshop"), "--speed", "4")
    yield host
    host.stop()
    assert "\nTraceback" not in host.log  # a bot's own is indented


@pytest.fixture
def bots(host):
    return host.folder / "data" / "bots"


@pytest.fixture
def window(window, bots):
    """It leaves the shared host as it found it."""
    yield window
    session = window.shell.session
    session.send(SetLockstep(lockstep=False, deadline=1))
    for bot in session.inspector.inspection.bots:
        session.send(DropBot(bot.id))
    window.until(lambda: not processes_in(bots) and not session.overview.lockstep)
    for folder in bots.glob("[!.]*"):
        folder.rename(folder.with_name(f".{folder.name}"))


def seat_folder(window, name):
    window.click("orbit", "Your bots")
    window.until(lambda: [each.name for each in window.shell.session.lobby("orbit").folders] == [name])
    window.click(("folders", 0))


def texts(bot_detail):
    return [entry.text for entry in bot_detail.entries]


def join(window, host, name):
    window.click("orbit")
    window.until(lambda: len(window.seated("orbit")) == 2)
    bot = host.tcp(ORBIT)
    bot.send(f"NAME {name}")
    window.wait_for_seats("orbit", "Player 1", name)
    return bot


def test_a_gamepad_alone_makes_a_bot_seats_it_and_reads_its_lines_beside_the_match(window, bots):
    window.choose_by_pad("orbit", "Your bots", "new bot", "make")
    window.wait_for("my-bot is ready to play")
    assert (bots / "my-bot" / "bot.py").exists()
    window.pad("a")
    window.wait_for_seats("orbit", "Pad 1", "my-bot")
    window.pad("a")  # the focus has moved on to Start
    window.wait_for_phase("warm-up")
    window.pad("start")
    window.wait_for_phase("playing")
    window.until(lambda: window.shell.session.inspector.tick > 5)
    window.pad("start")
    window.wait_for_phase("paused")
    window.choose_by_pad("Inspect and debug")
    bot_detail = window.page.debugger.bot_detail
    window.until(lambda: any(text.startswith('{"draw"') for text in texts(bot_detail)))
    assert set(window.routes()) == {key for key, each in window.page.focus.controls.items() if each.focusable}
    window.choose_by_pad(("log", len(bot_detail.entries) - 1))
    assert window.page.text == texts(bot_detail)[-1]
    window.pad("b", "b")
    window.choose_by_pad("Stop the match")
    window.wait_for("Orbit")


def test_a_bot_whose_author_stands_up_gets_a_stand_in_to_play(window, host):
    join(window, host, "ace")
    window.keys(",")
    window.wait_for_seats("orbit", "Bolt", "ace")


def test_the_window_follows_a_restart_that_begins_before_the_old_match_is_saved(window, host):
    join(window, host, "ace")
    window.keys(",")
    window.click("start")
    window.wait_for("Orbit match")
    assert window.page.follows(replace(window.page.match, id=0))
    assert not window.page.follows(replace(window.page.match, id=0, players=[]))


def test_a_refused_name_leaves_the_form_open_to_mend_it(window, bots):
    window.click("lander", "Your bots", "new bot", "JavaScript", "name")
    window.type("../up")
    window.click("done", "make")
    window.until(lambda: "cannot name a bot" in window.notices)
    window.click("name")
    window.type("eagle")
    window.click("done", "make")
    window.wait_for("eagle is ready to play")
    assert (bots / "eagle" / "bot.js").exists()
    window.click("close", "new bot", "name")
    window.type("EAGLE")
    window.click("done")
    assert window.page.title == "Its name"


def test_the_lobby_opens_the_hosts_bots_folder(window, bots, monkeypatch):
    opened = []
    monkeypatch.setattr(bots_panel, "open_folder", lambda shell, path: opened.append(Path(path)))
    window.click("orbit", "Your bots")
    window.until(lambda: window.page.focus.controls["bots folder"].press)
    window.click("bots folder")
    assert opened == [bots]


def test_a_bot_that_cannot_start_says_why_and_is_seated_once_it_is_saved(window, bots):
    orbit_bot(bots, "typo", before="import missing_module")
    seat_folder(window, "typo")
    window.until(lambda: [each.state for each in window.shell.session.lobby("orbit").launches] == ["gone"])
    window.until(lambda: "(ModuleNotFoundError: No module named 'missing_module')" in window.notices)
    assert "Traceback" not in window.notices
    window.click(("seats", 2))
    bot_detail = window.page.bot_detail
    window.until(lambda: '  File "bot.py", line 3, in <module>' in texts(bot_detail))
    orbit_bot(bots, "typo")
    window.until(lambda: bot_detail.bot.state == "connected")
    assert not bot_detail.bot.error
    window.click("drop")
    window.until(lambda: "typo" not in window.seated("orbit") and not processes_in(bots))


def test_a_crash_in_a_match_can_still_be_read_after_the_bot_has_restarted(window, bots):
    orbit_bot(bots, "frail", "move = 'FIRE' if states < 3 else {}['fuel']")
    seat_folder(window, "frail")
    window.wait_for_seats("orbit", "Player 1", "frail")
    window.click("add bot", ("options", 1), "start")
    window.skip_warm_up()
    window.keys("f1")
    bot_detail = window.page.debugger.bot_detail
    window.until(lambda: bot_detail.bot and bot_detail.bot.last_match and bot_detail.bot.state == "connected")
    assert (bot_detail.bot.fault, bot_detail.bot.error) == ("it crashed with exit code 1", "KeyError: 'fuel'")
    assert texts(bot_detail)[-1] == "KeyError: 'fuel'"
    window.click("Problems")
    (problem,) = texts(bot_detail)
    assert problem.startswith("unknown command 'FIRE'; expected")


def test_lines_hold_still_when_scrolled_and_follow_again_when_asked(window, host):
    bot = join(window, host, "<b>x</b>")
    window.keys("escape")
    window.click("Inspector")
    bot_detail = window.page.bot_detail
    for number in range(40):
        bot.send(f"SAY {number}")
    window.until(lambda: texts(bot_detail)[-1:] == ["SAY 39"])
    assert (bot_detail.bot.name, bot_detail.is_held) == ("<b>x</b>", False)
    window.post(pygame.MOUSEMOTION, pos=window.pixel(("log", 39)), rel=(1, 1))
    window.post(pygame.MOUSEWHEEL, y=3)
    window.until(lambda: bot_detail.is_held)
    bot.send("SAY later")
    window.until(lambda: window.shell.session.inspector.inspection.lines[-1].text == "SAY later")
    assert texts(bot_detail)[-1] == "SAY 39"
    window.keys("f2")
    window.until(lambda: ("log", len(bot_detail.entries) - 1) in window.page.focus.controls)
    assert (texts(bot_detail)[-1], bot_detail.is_held) == ("SAY later", False)


def test_a_line_that_comes_in_pieces_is_shown_as_one_and_marked_if_it_is_cut(window, host):
    bot = join(window, host, "wordy")
    window.keys("f1")
    bot.socket.sendall(b"SAY x")
    window.until(lambda: texts(window.page.bot_detail)[-2:] == ["SAY x", "that has no line end yet"])
    bot.send("x" * 2000)
    window.until(lambda: f"SAY {'x' * 996}\u2026" in texts(window.page.bot_detail))


def test_a_match_is_stepped_a_tick_at_a_time_and_its_speed_changed(window):
    window.click("orbit", "start")
    window.skip_warm_up()
    window.wait_for_phase("playing")
    window.keys("f8")
    window.wait_for_phase("paused")
    inspector = window.shell.session.inspector
    for key, speed in (("f6", 2), ("f6", 1), ("f6", 0.5), ("f7", 1)):
        window.keys(key)
        window.until(lambda speed=speed: window.page.match.speed == speed)
    paused_at = inspector.tick
    window.keys("f8")
    window.until(lambda: inspector.tick > paused_at)
    paused_at = inspector.tick
    window.click("step")
    window.until(lambda: inspector.tick > paused_at)
    window.click("slower")
    window.until(lambda: window.page.match.speed == 0.5)
    assert inspector.tick == paused_at + 1
    window.keys("escape")
    assert (window.page.debugger.is_open, window.page.match.phase) == (False, "paused")


def test_without_a_deadline_a_tick_waits_for_a_silent_bot_and_says_so(window, host):
    bot = join(window, host, "thinker")
    window.keys("f1", "f4", "escape")
    session = window.shell.session
    window.until(lambda: (session.overview.lockstep, session.overview.deadline) == (True, 0))
    window.click("start")
    window.skip_warm_up()
    window.wait_for_phase("playing")
    pace = window.page.debugger.pace
    window.until(lambda: pace.waits(perf_counter()).keys() == {"thinker"})
    waited_at = session.inspector.tick
    bot.send("PASS")
    window.until(lambda: session.inspector.tick == waited_at + 1)
    window.keys("f4")
    window.until(lambda: session.overview.deadline == 1 and session.inspector.tick > waited_at + 1)


def test_switching_to_lockstep_does_not_rush_a_match_of_bots_to_its_end(window, host):
    join(window, host, "alone")
    window.keys(",")
    window.click("add bot", ("options", 1), "start")
    window.skip_warm_up()
    window.wait_for_phase("playing")
    window.keys("f3")
    window.until(lambda: window.shell.session.overview.lockstep)
    assert window.page.match.speed < 1
    assert window.page.debugger.pace.speed_text == "1\u00d7 speed"
    window.keys("f7")
    window.until(lambda: window.page.debugger.pace.speed_text == "Flat out")


def test_a_key_that_a_player_has_chosen_is_theirs(window):
    window.shell.prefer(window.shell.preferences.rebound(0, "a", "F8"))
    window.click("orbit", "start")
    window.skip_warm_up()
    window.wait_for_phase("playing")
    window.keys("f8")
    assert not window.page.debugger.is_open
