"""The real `python main.py`, on a virtual display, worked with real key presses."""

import subprocess
from contextlib import closing

import psutil
import pytest

from arena.games import NAMES
from tests.support.bots import NAME, OBEYED, RIVAL, BotProcess
from tests.support.desktop import Desktop, needs_desktop
from tests.support.host import ARENA, Screen, eventually, free_offset

pytestmark = needs_desktop

BOTH = ["Player 1", NAME]
KEY_THAT_BOTS_NOTICE = {"pong": "Up", "bomber": "m", "orbit": "m", "boids": "m", "lander": "Up"}


@pytest.fixture
def desktop():
    with Desktop(1024, 600) as desktop:
        yield desktop


@pytest.fixture
def app(desktop, tmp_path):
    offset = free_offset()
    app = desktop.launch([*ARENA, "--port-offset", str(offset), "--data-dir", str(tmp_path)], cwd=tmp_path)
    app.offset = offset
    desktop.wait_for("Menu")
    return app


def names(place):
    return [player["name"] for player in place["players"]]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def host_of(app):
    return next(child for child in psutil.Process(app.pid).children() if child.net_connections("tcp"))


@pytest.mark.parametrize("game", NAMES)
def test_a_keyboard_and_a_socket_bot_both_affect_one_match(game, desktop, app):
    with closing(Screen(8080 + app.offset)) as watcher:
        desktop.enter_lobby(game)
        watcher.lobby(game, lambda lobby: "Player 1" in names(lobby))
        with BotProcess(game, app.offset) as bot:
            # In a match already if the game's protocol starts a full lobby by itself.
            watcher.next("Overview", lambda now: BOTH in map(names, now["lobbies"] + now["matches"]))
            desktop.press("Return")
            watcher.tell("Hello")
            match = watcher.match(game, lambda match: names(match) == BOTH)
            desktop.wait_for(f"{game.capitalize()} match")
            bot.wait_for(OBEYED)
            assert game == "boids" or RIVAL not in bot.said
            desktop.hold(KEY_THAT_BOTS_NOTICE[game])
            bot.wait_for(RIVAL)
            if game == "boids":  # no brain is shown the lure
                watcher.tell("Watch", matches=[match["id"]])
                watcher.next("Frame", lambda frame: "boids/scatter" in str(frame["scene"]["shapes"]))


def test_a_guests_window_joins_with_the_code_and_plays(desktop, serve, tmp_path):
    host = serve()
    organiser = host.organiser()
    code = organiser.next("Overview")["network"]["join_code"]
    address = f"127.0.0.1:{8080 + host.offset}"
    desktop.launch([*ARENA, "join", address, "--code", code, "--data-dir", str(tmp_path / "guest")])
    desktop.enter_lobby("orbit")
    with BotProcess("orbit", host.offset) as bot:
        organiser.lobby("orbit", lambda lobby: set(names(lobby)) == {"Player 1", NAME})
        organiser.tell("Start", game="orbit")
        desktop.wait_for("Orbit match")
        desktop.hold("m")
        bot.wait_for(RIVAL)


def test_a_dead_host_is_replaced_and_a_killed_window_leaves_no_host(desktop, app):
    desktop.enter_lobby("pong")
    first = host_of(app)
    first.kill()
    desktop.enter_lobby("bomber")
    assert host_of(app) != first
    children = psutil.Process(app.pid).children(recursive=True)
    app.kill()
    eventually(lambda: all(map(has_ended, children)))


def test_the_window_ends_with_a_host_that_ends_on_purpose(app):
    host_of(app).terminate()
    assert app.wait(30) == 0


def test_options_that_the_host_refuses_end_the_app_with_the_reason(desktop, tmp_path):
    options = ["--set", "orbit.rounds=0", "--port-offset", str(free_offset()), "--data-dir", str(tmp_path)]
    app = desktop.launch([*ARENA, *options], stderr=subprocess.PIPE, text=True)
    complaint = app.communicate(timeout=90)[1]
    assert app.returncode != 0
    assert "rounds" in complaint
    assert "Traceback" not in complaint
