"""The organiser's window, from the menu to the results, by each kind of input alone."""

import ctypes
from pathlib import Path

import psutil
import pygame
import pytest

from arena import link
from arena.window.pages import menu
from arena.window.ui import Ui

STAND_IN = "Pip"


@pytest.fixture
def sent(window, monkeypatch):
    """All that the window tells the host."""
    messages, send = [], window.shell.session.send
    monkeypatch.setattr(window.shell.session, "send", lambda each: (messages.append(each), send(each)))
    return messages


def holds(sent, slot):
    return [set(each.buttons) for each in sent if isinstance(each, link.Hold) and each.slot == slot]


def test_p_pauses_f5_restarts_and_escape_stops(window):
    window.choose_by_keys("orbit", "start")
    window.skip_warm_up()
    first = window.page.match.id
    window.keys("p")
    window.wait_for_phase("paused")
    window.keys("p")
    window.wait_for_phase("playing")
    window.keys("f5")
    window.until(lambda: window.page.title == "Orbit match" and window.page.match.id != first)
    window.keys("escape")
    window.wait_for("Orbit")
    assert not window.shell.session.live_matches
    window.keys("escape")
    window.wait_for_seats("orbit", "Bolt")


def test_results_give_reasons_and_enter_plays_again(window):
    window.choose_by_keys("pong")
    window.shell.send(link.ChooseLevel("pong", "classic"))
    window.keys("return")
    window.skip_warm_up()
    window.wait_for("Results")
    finished = window.page.match
    assert all(placing.reason for placing in finished.podium)
    window.keys("return")
    window.wait_for("Pong match")
    assert window.page.match.id != finished.id
    assert len(window.shell.pages) == 3


def test_four_share_the_keyboard_and_losing_focus_lets_go_of_their_keys(window, sent):
    window.choose_by_keys("boids")
    window.keys("z", "v", "7")
    window.wait_for_seats("boids", "Player 1", "Player 2", "Player 3", "Player 4")
    window.key_event(pygame.KEYDOWN, "w")  # held from before the match
    window.keys("return")
    window.wait_for("Boids match")
    for key in ("m", "x", "h", "k"):
        window.key_event(pygame.KEYDOWN, key)
    assert [holds(sent, slot)[-1] for slot in range(4)] == [{"a"}, {"up", "b"}, {"right"}, {"down"}]
    window.post(pygame.WINDOWFOCUSLOST)
    assert [holds(sent, slot)[-1] for slot in range(4)] == [set()] * 4


def test_those_who_played_together_move_to_the_next_game_together(window):
    window.choose_by_keys("orbit")
    window.keys("z")
    window.wait_for_seats("orbit", "Player 1", "Player 2")
    window.keys("escape")
    window.choose_by_keys("boids")
    window.wait_for_seats("boids", "Player 1", "Player 2")
    window.keys("x")
    window.wait_for_seats("boids", "Player 1", STAND_IN)


def test_a_gamepad_alone_names_its_player_plays_pauses_and_stops(window, sent):
    window.choose_by_pad("orbit")
    window.wait_for_seats("orbit", "Pad 1", STAND_IN)
    window.choose_by_pad(("seats", 0), ("options", 0), "shift", "z", "shift", "o", "e", "erase", "done")
    window.wait_for_seats("orbit", "Zo", STAND_IN)
    window.pad("start")
    window.skip_warm_up()
    window.pad("b")
    window.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=pygame.CONTROLLER_AXIS_LEFTX, value=-30000)
    window.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    assert holds(sent, 4)[-4:] == [{"b"}, set(), {"left"}, set()]
    window.pad("start", gamepad=9)
    window.wait_for_phase("paused")
    window.choose_by_pad("Stop the match")
    window.wait_for("Orbit")


def test_a_gamepads_button_takes_a_seat_and_b_gives_it_up(window):
    window.choose_by_keys("orbit")
    window.pad("a", gamepad=3)
    window.pad("x", gamepad=7)
    window.wait_for_seats("orbit", "Player 1", "Pad 1", "Pad 2")
    window.pad("b", gamepad=3)
    window.wait_for_seats("orbit", "Player 1", "Pad 2")
    assert window.page.title == "Orbit"


def test_a_gamepad_that_sdl_reports_can_be_plugged_in_used_and_unplugged(window):
    loaded = (Path(each.path) for each in psutil.Process().memory_maps())
    sdl = ctypes.CDLL(str(next(path for path in loaded if path.name.startswith(("libSDL2-", "SDL2.")))))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    window.click("orbit")
    game_controller, axes, buttons, hats = 1, 6, 15, 0
    index = sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, hats)
    window.until(lambda: "Gamepad 1 is ready" in window.notices)
    sdl.SDL_JoystickSetVirtualButton(
        ctypes.c_void_p(sdl.SDL_JoystickOpen(index)), pygame.CONTROLLER_BUTTON_A, 1
    )
    window.wait_for_seats("orbit", "Player 1", "Pad 1")
    sdl.SDL_JoystickDetachVirtual(index)
    window.until(lambda: "Gamepad 1 was unplugged" in window.notices)


def test_a_mouse_alone_sets_up_a_match_of_house_bots_and_stops_it(window):
    window.click("orbit", "add bot", ("options", 1))
    window.until(lambda: len(window.seated("orbit")) == 3)
    window.click(("seats", 1), ("options", 2), ("seats", 0), ("options", 1), "next level")
    window.click("options", ("options", 0), "4", "2", "done")
    window.until(lambda: window.shell.session.lobby("orbit").seed == "42")
    level = window.shell.session.lobby("orbit").levels[1].title
    window.click("start")
    window.wait_for("Orbit match")
    match = window.page.match
    assert (match.seed, match.level) == ("42", level)
    assert sorted(player.skill for player in match.players) == ["hard", "medium"]
    window.post(pygame.MOUSEMOTION, pos=(9, 9), rel=(1, 1))
    window.click("Stop the match tool")
    window.wait_for("Orbit")
    window.click("previous level", "options", ("options", 0), "erase", "done")
    window.until(lambda: window.shell.session.lobby("orbit").seed == "")


def test_a_level_that_does_not_load_says_why(window):
    window.click("orbit", "level")
    levels = window.shell.session.lobby("orbit").levels
    window.choose_by_keys(("levels", [level.name for level in levels].index("broken")))
    window.until(lambda: "gravty" in window.notices)


def test_a_kicked_bot_is_disconnected_and_a_locked_lobby_admits_none(window, host):
    window.click("orbit")
    window.wait_for_seats("orbit", "Player 1", STAND_IN)
    bot = host.tcp(54321)
    bot.send("NAME <b>x</b>")
    window.wait_for_seats("orbit", "Player 1", "<b>x</b>")
    window.click(("seats", 1), ("options", 0), "options", ("options", 1))
    window.until(lambda: window.shell.session.lobby("orbit").locked)
    for refused in (bot, host.tcp(54321)):
        with pytest.raises((EOFError, ConnectionError)):
            refused.line()
    window.click("options", ("options", 1))
    window.until(lambda: not window.shell.session.lobby("orbit").locked)


def test_the_lobby_follows_a_match_that_a_bot_starts(window, host):
    window.click("lander")
    window.wait_for_seats("lander", "Player 1", STAND_IN)
    window.keys(",")
    window.wait_for_seats("lander", "Bolt")
    assert host.http(4711, "GET", "/game/hello1")[0] == 200
    window.wait_for("Lander match")
    assert window.page.match.seed == "hello1"


def test_a_long_list_scrolls_by_keys_wheel_and_scrollbar(window):
    window.click("lander")
    window.shell.send(link.ChooseLevel("lander", "classic"))
    for _ in range(58):
        window.shell.send(link.AddHouseBot("lander"))
    window.until(lambda: len(window.seated("lander")) == 60)
    last = 59
    window.steer(("seats", 0), window.keys)
    window.keys("pagedown", "down", "down", "right")
    assert window.page.focus.id == ("seats", 31)
    window.click("seats scrollbar", down=0.99)
    window.post(pygame.MOUSEMOTION, pos=window.pixel(("seats", last)), rel=(1, 1))
    window.post(pygame.MOUSEWHEEL, y=1)
    window.until(lambda: ("seats", last - 20) in window.page.focus.controls)


def test_a_bots_match_can_be_featured_and_watched_without_ending_it(window, host):
    host.tcp(9090).send({"msgType": "join", "data": "practising"})
    session = window.shell.session
    window.until(lambda: session.live_matches)
    match = session.live_matches[0].id
    window.shell.send(link.Pause(match, True))
    window.click("Matches", ("matches", 0, "feature"))
    window.until(lambda: session.overview.featured == match)
    window.click("big screen")
    window.until(lambda: f"match:{match}" in session.pictures)
    window.keys("space")
    window.click(("matches", 0))
    window.wait_for("Pong match")
    window.keys("escape")
    assert window.page.title == "Matches"
    assert session.match(match).phase == "paused"


def test_an_idle_menu_gives_way_to_house_bots_until_a_key_is_pressed(window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(menu, "IDLE_SECONDS", -1)
        window.wait_for("Big screen")
    session = window.shell.session
    window.until(lambda: list(session.pictures) == [f"demo:{session.overview.on_show.demo}"])
    window.keys("return")
    assert window.page.title == "Menu"


@pytest.mark.parametrize("size", [(1024, 600), (1500, 600)])
def test_every_control_is_in_view_and_within_reach_of_the_arrows(window, size):
    window.resize(size)
    for way in (
        [], ["Quit"], ["Matches"], ["Matches", "news"], ["Invite the LAN"], ["Join another PC"], ["Settings"],
        ["Settings", "name 0"], ["Leaderboards", "roster"],
        ["pong"], ["lander"], ["orbit", "level"], ["orbit", "options"], ["orbit", "add bot"],
    ):  # fmt: skip
        window.click(*way)
        window.app.frame()
        controls = window.page.focus.controls
        assert set(window.routes()) == {key for key, control in controls.items() if control.focusable}
        view = Ui(window.app.display.surface, 0).window
        assert all(view.contains(control.box) for control in controls.values())
        window.keys(*["escape"] * len(way))
        assert window.page.title == "Menu"
