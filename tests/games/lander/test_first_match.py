"""The levels for people: briefings, aids, stars, and how a newcomer fares."""

import json
import math
from itertools import combinations

import pytest

from arena.bench.newcomer import Newcomer
from arena.engine.match import Match
from arena.engine.pad import Pad
from arena.engine.players import HouseBot, Person
from arena.engine.scene import Tag
from arena.games.lander import GAME
from arena.games.lander.protocol import outgoing
from arena.games.lander.site import site_in
from tests.games.first_matches import briefing_of, level_names, words_of
from tests.games.lander.flights import moon, place, play
from tests.support.play import house_match, setup_for

FRIENDLY = GAME.party_levels[0]


def hold(world, level, ticks, *buttons):
    setup, pad = setup_for("lander", level, 1), Pad(frozenset(buttons))
    while ticks and world.result is None:
        world.step([GAME.controls(setup, pad, world.snapshot(), 0)])
        ticks -= 1
    return world.crafts[0].lander


def tags(scene):
    return [shape for shape in scene.shapes if isinstance(shape, Tag) and shape.seat is not None]


@pytest.mark.parametrize("name", level_names("lander"))
def test_a_briefing_tells_of_just_what_its_level_has(name):
    level, words = setup_for("lander", name).level, words_of("lander", name)
    features = {"star": level.stars, "crate": level.cargo, "pad": level.ferry, "itself": level.aids}
    assert {word for word in features if word in words} == {word for word in features if features[word]}
    assert ("b" in briefing_of("lander", name).buttons) != bool(level.aids)


@pytest.mark.parametrize("name", GAME.party_levels)
def test_sixteen_newcomers_start_apart_and_none_is_out_early(name):
    match = Match(GAME, setup_for("lander", name, 16), [Newcomer("New") for _ in range(16)])
    starts = [(lander.x, lander.y) for lander in match.snapshot.landers]
    assert min(math.dist(*pair) for pair in combinations(starts, 2)) > 80
    match.play_out()
    assert match.ticks / 40 >= 60 and match.setup.level.last_tick / 40 <= 120
    assert all((lander.down_at or math.inf) / 40 > 50 for lander in match.snapshot.landers)
    scene = GAME.scene(match.setup, match.snapshot)
    assert len(scene.cards) == len(tags(scene)) == 16


@pytest.mark.parametrize("buttons", [("left", "up"), ("right", "down")])
def test_the_aids_keep_a_lander_flying_and_on_screen_while_there_are_stars(buttons):
    world = moon(FRIENDLY)
    lander = hold(world, FRIENDLY, 1500, *buttons)
    camera = GAME.scene(setup_for("lander", FRIENDLY, 1), world.snapshot()).camera
    assert not lander.done and (lander.x - world.site.flag[0]) * Pad(frozenset(buttons)).x > 400
    assert 0 < lander.x - camera.left < camera.width and 0 < -lander.y - camera.top < camera.height


def test_with_aids_a_dive_ends_in_a_landing_after_which_the_seat_only_watches():
    world = moon("rally")
    place(world, up=600, vx=1, angle=0.5)
    assert not world.is_sidelined(0)
    lander = hold(world, "rally", 2000, "down")
    assert lander.landed and not lander.crashed and world.is_sidelined(0)


def test_the_nearer_lander_catches_a_star_and_another_appears():
    world = moon(FRIENDLY, seats=2)
    before, (x, y) = world.snapshot().stars, world.site.flag
    for seat, off in enumerate((20, 10)):
        place(world, seat, across=before[0].x - x + off, up=before[0].y - y)
    assert play(world) == ["star"]
    after = world.snapshot()
    assert (after.caught(0), after.caught(1)) == (0, 1)
    assert before[0] not in after.stars and len(after.stars) == len(before)
    status = json.loads(outgoing.status("a", "", GAME.view(setup_for("lander", FRIENDLY), after, 0)))
    assert (status["lead"], status["stars"][0]) == (-1, {"x": before[1].x, "y": before[1].y})


def test_among_stars_a_landing_adds_points_and_nearness_breaks_a_tie():
    world = moon(FRIENDLY, seats=4)
    for seat, (across, vy) in enumerate([(20, -0.1), (-10, -0.1), (80, -0.1), (0, -3)]):
        place(world, seat, across=across, up=8.05, vy=vy)
    play(world, 5)
    assert [(each.rank, each.score) for each in world.result] == [(2, 3), (1, 3), (3, 1), (4, 0)]


@pytest.mark.parametrize("name", ["stars", "squall"])
def test_house_bots_catch_stars_and_land(name):
    outcomes = house_match("lander", "hard", "medium", "easy", level=name).play_out()
    assert all(each.score >= 6 for each in outcomes) and "bullseye" in outcomes[0].reason


def test_the_mixed_level_sends_classic_keys_and_older_levels_keep_theirs():
    def keys(name):
        setup = setup_for("lander", name)
        site = site_in(setup)
        message = json.loads(outgoing.level("1", setup.level, site, site.start))
        view = GAME.view(setup, GAME.world(setup).snapshot(), 0)
        return [*message, *json.loads(outgoing.status("a", "", view))], " ".join(message.get("party", ()))

    assert keys(GAME.mixed_level) == keys("classic")
    assert keys("hop")[1] == "last_tick fuel bullseye solid bumping course wind ferry cargo"


def test_landers_that_share_a_start_are_drawn_apart_until_they_near_the_ground():
    setup, world = setup_for("lander", "hop", 4), moon(seats=4)
    xs = [tag.x for tag in tags(GAME.scene(setup, world.snapshot()))]
    assert min(abs(a - b) for a, b in combinations(xs, 2)) > 40
    for seat in range(4):
        place(world, seat, up=40)
    assert {tag.x for tag in tags(GAME.scene(setup, world.snapshot()))} == {world.site.flag[0]}


@pytest.mark.parametrize("rival", [Person("Stray"), HouseBot("easy")], ids=["person", "bot"])
def test_a_rival_that_flies_off_leaves_the_camera_close(rival):
    match = Match(GAME, setup_for("lander", "hop"), [Person("Near"), rival])
    place(match.world, 0, up=100)
    place(match.world, 1, up=2000)
    match.step()
    assert GAME.scene(match.setup, match.snapshot).camera.height < 400
