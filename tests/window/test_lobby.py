"""A lobby's levels and players, the warm-up, and what is offered after a match."""

import pygame
import pytest

from arena import link
from arena.window.ui import Ui

ORBIT = 54321


@pytest.fixture
def written(window, monkeypatch):
    """Gives the texts of the window's next frame."""
    texts = []

    def recording(draw):
        return lambda ui, text, *args, **options: texts.append(text) or draw(ui, text, *args, **options)

    for method in ("text", "name"):
        monkeypatch.setattr(Ui, method, recording(getattr(Ui, method)))

    def frame():
        texts.clear()
        window.app.frame()
        return list(texts)

    return frame


def ready(window):
    return [player.name for player in window.page.match.players if player.ready]


def test_a_lobby_shows_its_goal_its_characters_and_the_keys_that_are_free(window, written):
    window.click("orbit")
    window.wait_for_seats("orbit", "Player 1", "Pip")
    goal = window.shell.session.lobby("orbit").briefing.goal
    assert {goal, "Arrow keys", "Pip", "Easy · stand-in", "Z", "V", "7"} <= set(written())
    assert "M" not in written()
    window.click("join 2")
    window.wait_for_seats("orbit", "Player 1", "Player 3")
    assert "V" not in written()


def test_a_level_is_picked_from_pictures(window):
    window.click("pong", "level")
    session = window.shell.session
    levels = session.lobby("pong").levels
    window.until(lambda: set(session.pictures) == {f"still:pong/{level.name}" for level in levels[:10]})
    window.choose_by_keys(("levels", 2))
    window.until(lambda: session.lobby("pong").level == levels[2].name)
    assert window.page.title == "Pong"


def test_a_warm_up_shows_the_goal_and_each_players_own_keys_until_all_are_ready(window, written):
    window.click("boids")
    window.keys("z")
    window.pad("a")
    window.wait_for_seats("boids", "Player 1", "Player 2", "Pad 1")
    window.click("start")
    window.wait_for_phase("warm-up")
    briefing = window.page.match.briefing
    assert {briefing.goal, *briefing.tips, "Pad 1", "M", "W", "Z"} <= set(written())
    assert "T" not in written()
    window.keys("return")
    window.until(lambda: ready(window) == ["Player 1", "Player 2"])
    assert window.page.match.phase == "warm-up"
    window.pad("start")
    window.wait_for_phase("playing")
    assert briefing.goal not in written()


def test_a_held_key_lights_up_in_the_warm_up(window, monkeypatch):
    window.click("orbit", "start")
    window.wait_for_phase("warm-up")
    unlit = []
    monkeypatch.setattr(Ui, "keycap", lambda ui, label, *rest: unlit.append(label))
    window.key_event(pygame.KEYDOWN, "left")
    unlit.clear()
    window.app.frame()
    assert ("Left" in unlit, "Right" in unlit) == (False, True)


def test_escape_pauses_and_asks_before_it_stops_a_match_of_several_people(window, written):
    window.click("boids")
    window.keys("z")
    window.click("start")
    window.skip_warm_up()
    window.keys("escape")
    window.wait_for_phase("paused")
    assert "Stop the match?" in written()
    window.keys("escape")
    window.wait_for_phase("playing")
    window.keys("escape")
    window.choose_by_keys("Stop the match")
    window.wait_for("Boids")
    assert not window.shell.session.live_matches


def test_play_again_is_a_rematch_and_next_brings_on_whoever_waits(window, written):
    def names():
        window.skip_warm_up()
        window.wait_for("Results")
        return {player.name for player in window.page.match.players}

    window.click("pong")
    window.shell.send(link.ChooseLevel("pong", "classic"))
    window.keys("z", "v")
    window.wait_for_seats("pong", "Player 1", "Player 2", "Player 3")
    window.click("start")
    assert names() == {"Player 1", "Player 2"}
    window.click("again")
    assert names() == {"Player 1", "Player 2"}
    match = window.page.match
    assert f"Next: {match.next_up}" in written()
    window.keys("return")
    assert names() == {match.players[match.podium[0].seat].name, "Player 3"}


def test_a_bots_typo_is_listed_but_makes_no_banner(window, host, written):
    window.click("orbit")
    window.wait_for_seats("orbit", "Player 1", "Pip")
    bot = host.tcp(ORBIT)
    bot.send("NAME clumsy")
    bot.send("FIER")
    window.until(lambda: "FIER" in window.notices)
    assert not any("FIER" in text for text in written())
    window.keys("escape")
    window.click("Matches", "news")
    assert any("FIER" in text for text in written())


def test_the_inspector_does_not_stay_open_into_a_match_without_bots(window):
    window.click("orbit", "start")
    window.wait_for("Orbit match")
    first = window.page
    window.keys("f1")
    assert first.debugger.is_open
    window.keys("f5")
    window.until(lambda: window.page.title == "Orbit match" and window.page is not first)
    assert not window.page.debugger.is_open


def test_house_bots_go_by_their_characters_on_the_leagues_pages(window, written):
    window.click("pong")
    window.shell.send(link.ChooseLevel("pong", "classic"))
    window.click("start")
    window.skip_warm_up()
    window.wait_for("Results")
    window.keys("escape", "escape")
    for way, depth in (
        (["Leaderboards"], 1),
        (["Leaderboards", "roster"], 2),
        (["Replays"], 1),
        (["Tournament", "add house bots", ("options", 0)], 1),
    ):
        window.click(*way)
        window.until(lambda: "Pip" in " ".join(written()))
        assert "house:" not in " ".join(written())
        window.keys(*["escape"] * depth)
