"""House bots, a person's controls, and what the screen tells that person."""

from types import SimpleNamespace

import pytest

from arena.engine.pad import Pad
from arena.engine.reception import Request
from arena.engine.scene import Tag
from arena.games.lander import GAME
from arena.games.lander.level import Settings
from arena.games.lander.reception import RECEPTION
from tests.games.lander.flights import moon, place, play
from tests.support.play import house_match, setup_for

HOP = setup_for("lander", "hop")


def hold(world, ticks, *buttons):
    for _ in range(ticks):
        world.step([GAME.controls(HOP, Pad(frozenset(buttons)), world.snapshot(), 0), []])


def warning(world, level="hop"):
    scene = GAME.scene(setup_for("lander", level, 1), world.snapshot())
    [text] = [shape.text for shape in scene.shapes if isinstance(shape, Tag) and shape.seat == 0]
    return text


@pytest.mark.parametrize("level", ["classic", "hop", "gale", "ferry", "nitro", "derby"])
def test_hard_scores_a_bullseye_and_beats_medium_which_beats_easy(level):
    outcomes = house_match("lander", "hard", "medium", "easy", level=level, seed="2").play_out()
    assert outcomes[0].reason.startswith("bullseye")
    assert [outcome.rank for outcome in outcomes] == [1, 2, 3]


def test_hard_tilts_into_a_slope_where_upright_would_miss():
    match = house_match("lander", "hard", seed="8")
    assert match.play_out()[0].reason.startswith("bullseye")
    assert abs(match.snapshot.landers[0].angle) > 0.3


def test_letting_go_stops_the_turn_and_down_unwinds_it():
    world = moon()
    lander = place(world, up=5000)
    hold(world, 300, "right")
    hold(world, 30)
    assert lander.angle < -5 and lander.spin == 0
    assert warning(world) == "Unwind: hold down"
    hold(world, 200, "down")
    assert abs(lander.angle) < 0.02


def test_a_tap_after_a_classic_landing_does_not_carry_a_person_away():
    world = moon(seats=2)
    lander = place(world, up=8.05, vy=-0.1)
    hold(world, 1)
    hold(world, 10, "a", "left")
    assert (lander.landed, lander.vy, lander.fuel) == (True, 0, 1000)


@pytest.mark.parametrize(
    ("state", "text"),
    [
        ({"up": 300, "vy": -2}, ""),
        ({"up": 100, "vy": -2}, "Brake!"),
        ({"up": 20, "vy": -0.5, "vx": 2}, "Pull up!"),
        ({"up": 30, "angle": 1}, "Level out"),
        ({"up": 30, "vy": -0.1, "vx": 0.8}, "Drifting"),
        ({"up": 30, "vy": -0.4}, ""),
    ],
)
def test_the_screen_warns_of_what_would_spoil_a_landing(state, text):
    world = moon()
    place(world, **state)
    assert warning(world) == text


def test_braking_half_a_second_after_each_warning_gets_a_person_down():
    world, seen = moon(), [""] * 20
    lander = place(world, up=500)
    while world.result is None:
        seen.append(warning(world))
        hold(world, 1, "down", *["a"] * (seen.pop(0) == "Brake!"))
    assert lander.landed and not lander.crashed


def test_a_crowd_gets_few_cards_and_tags():
    world = moon("classic", seats=400)
    play(world)
    scene = GAME.scene(setup_for("lander", seats=400), world.snapshot())
    assert len(scene.cards) == 12
    assert sum(isinstance(shape, Tag) for shape in scene.shapes) == 4


@pytest.mark.parametrize("stored", [lambda snapshot: snapshot, GAME.coarse])
def test_a_person_in_a_crowd_has_a_card_a_tag_and_the_camera(stored):
    world = moon("classic", seats=40)
    place(world, 39, across=-3000, up=900)
    for seat in range(39):
        place(world, seat, up=300)
    world.step([[]] * 39 + [GAME.controls(HOP, Pad(frozenset()), world.snapshot(), 39)])
    scene = GAME.scene(setup_for("lander", seats=40), stored(world.snapshot()))
    assert 39 in [card.seat for card in scene.cards]
    [tag] = [shape for shape in scene.shapes if isinstance(shape, Tag) and shape.seat == 39]
    assert 0 < tag.x - scene.camera.left < scene.camera.width < 3000


@pytest.mark.parametrize(("lan_start", "status", "seeds"), [(False, 403, []), (True, 200, ["x"])])
def test_another_machine_may_start_a_game_only_by_the_setting(lan_start, status, seeds):
    started, lobby = [], SimpleNamespace(later=None, seated=["someone"])
    host = SimpleNamespace(
        later=None, settings=Settings(lan_start=lan_start), matches=[], lobby=lobby, start=started.append
    )
    request = Request("GET", "/game/x", b"", "192.0.2.1", local=False, cross_site=False)
    assert (RECEPTION(host).request(request).status, started) == (status, seeds)
