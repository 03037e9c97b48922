import pytest
import webcolors

from arena.engine.palette import SEATS
from arena.engine.scene import Disc
from arena.games.boids import GAME
from arena.games.boids.colours import colour_of
from tests.games.first_matches import briefing_of, level_names, short_levels, words_of
from tests.support.colours import difference
from tests.support.play import setup_for


@pytest.mark.parametrize("name", level_names("boids"))
def test_the_briefing_tells_only_of_what_this_level_has(name):
    level, words = setup_for("boids", name).level, words_of("boids", name)
    assert ("most food" in briefing_of("boids", name).goal) == ("patch" in words) == bool(level.food)
    assert ("nest" in words) == bool(level.ball)
    assert ("Hawks" in words) == bool(level.hawks)
    assert ("rocks" in words) == bool(level.rocks)
    assert ("no winner" in words) == level.endless


def test_no_flock_has_the_foods_colour_whatever_its_name_asks_for():
    setup = setup_for("boids", "meadow")
    shapes = GAME.scene(setup, GAME.world(setup).snapshot()).shapes
    (food,) = {shape.paint for shape in shapes if isinstance(shape, Disc)}
    asked_for = [colour_of(f"{name}-oslo-ant") for name in webcolors.names()]
    assert min(difference(food, colour) for colour in (*SEATS, *asked_for)) > 15


@pytest.mark.parametrize("name", short_levels("boids"))
def test_hawks_cannot_put_anyone_out_of_a_party_level(name):
    level = setup_for("boids", name).level
    catches = level.hawks.count * (1 + level.ticks // level.hawks.rest_ticks) if level.hawks else 0
    assert catches < level.flock
