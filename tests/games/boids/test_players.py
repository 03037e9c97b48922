"""People's controls, the house bots, and what the scene shows of them."""

import numpy as np
import pytest
from msgspec import msgpack
from msgspec.structs import replace

from arena.engine.match import Match
from arena.engine.players import HouseBot, Person
from arena.engine.scene import Disc
from arena.games.boids import GAME
from arena.games.boids.state import Snapshot
from arena.games.boids.torus import centre, shortest
from tests.support.play import house_match, setup_for


def with_a_person(level="forage"):
    person = Person("Ada")
    return Match(GAME, setup_for("boids", level), [person, HouseBot("easy")]), person


def hold(match, person, ticks, *buttons):
    person.hold(frozenset(buttons))
    for _ in range(ticks):
        match.step()
    return match.snapshot.flocks[0], match.snapshot.lures[0]


def distances(flock, spot):
    return abs(shortest(flock.places - spot.place))


def test_a_flock_follows_the_lure_across_an_edge_and_swirls_round_it():
    match, person = with_a_person()
    hold(match, person, 30, "left")
    flock, lure = hold(match, person, 90)
    assert lure.x == pytest.approx(0.75, abs=0.02)
    assert abs(shortest(centre(flock.places) - lure.place)) < 0.02
    assert 0.03 < np.median(distances(flock, lure)) < 0.08
    assert flock.boids[:, 3].mean() > 0.002


def test_scatter_drives_the_flock_from_the_lure():
    match, person = with_a_person()
    hold(match, person, 30)
    assert distances(*hold(match, person, 25, "a")).min() > 0.1


def test_split_leaves_half_behind_until_it_is_pressed_again():
    match, person = with_a_person()
    hold(match, person, 1)
    hold(match, person, 30, "b", "right")
    flock, lure = hold(match, person, 90)
    assert (distances(flock, lure) < 0.15).sum() == (distances(flock, lure.post) < 0.15).sum() == 75
    assert msgpack.decode(msgpack.encode(match.snapshot), type=Snapshot) == match.snapshot
    assert distances(*hold(match, person, 120, "b")).max() < 0.15


def test_a_persons_flock_grows_by_itself_in_the_sandbox():
    assert hold(*with_a_person("sandbox"), 60)[0].size == 200


@pytest.mark.parametrize("level", ["forage", "crags", "hawks", "nestball"])
def test_each_house_bot_outscores_the_one_below(level):
    for skills in (("hard", "medium"), ("medium", "easy")):
        match = house_match("boids", *skills, level=level)
        while match.ticks < 900 and not match.result:
            match.step()
            match.think()
        better, worse = match.snapshot.flocks
        assert better.score > worse.score


def test_food_visibly_runs_out():
    match = house_match("boids", "easy", "easy")
    field = match.snapshot.field

    def seeds(share):
        food = [replace(field.food[0], amount=share * field.food[0].full)]
        scene = GAME.scene(match.setup, replace(match.snapshot, field=replace(field, food=food)))
        return sum(isinstance(shape, Disc) for shape in scene.shapes)

    assert [seeds(share) for share in (1, 0.5, 0.001)] == [24, 12, 1]
