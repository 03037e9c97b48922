"""The keyboard and the house bots."""

from random import Random

import pytest
from msgspec.structs import replace

from arena.engine.pad import Pad
from arena.games.orbit import GAME
from arena.games.orbit.laws import WEAPONS
from arena.link import showing
from tests.support.play import house_match


def hold(sky, buttons, ticks):
    moves, held = [], frozenset(buttons)
    for tick in range(ticks):
        (move,) = GAME.controls(
            sky.setup, Pad(held, frozenset() if tick else held), sky.world.snapshot(), 0
        ) or ["PASS"]
        moves.append(move)
        sky.play(move)
    return " ".join(moves)


@pytest.mark.parametrize(
    ("buttons", "moves"),
    [
        (["left"], "LEFT LEFT LEFT"),
        (["left", "right"], "PASS PASS"),
        (["up"], "ACCELERATE ACCELERATE"),
        (["up", "right"], "RIGHT ACCELERATE RIGHT ACCELERATE"),
        (["a"], "MISSILE PASS PASS PASS PASS MISSILE"),
        (["b"], "MINE PASS"),
        (["c", "left"], "SEEKING LEFT LEFT LEFT LEFT SEEKING"),
        (["a", "up", "left"], "MISSILE ACCELERATE LEFT ACCELERATE LEFT MISSILE"),
    ],
)
def test_held_buttons_take_turns(sky, buttons, moves):
    assert hold(sky(0.8, -0.8), buttons, len(moves.split())) == moves


def test_a_held_trigger_never_spends_the_last_energy(sky):
    sky = sky(0.8, -0.8)
    sky.ships[0].energy = 60
    assert hold(sky, ["a"], 7) == "MISSILE" + " PASS" * 6


@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("hard", "medium")])
def test_each_house_bot_beats_the_one_below_from_either_seat(better, worse):
    assert house_match("orbit", better, worse, seed="1", rounds=3).play_out()[0].rank == 1
    assert house_match("orbit", worse, better, seed="2", rounds=3).play_out()[1].rank == 1


@pytest.mark.parametrize("skill", ["medium", "hard"])
def test_a_house_bot_climbs_out_of_a_fall_into_the_sun(sky, skill):
    sky = sky(0.8, -0.8j)
    sky.ships[1].velocity, sky.ships[1].energy = 0.02, 100_000
    bot = GAME.house_bots[skill](Random(1))
    for _ in range(70):
        sky.play(*bot(GAME.view(sky.setup, sky.world.snapshot(), 0)))
        assert sky.ships[0].alive


@pytest.mark.parametrize(("skill", "hits"), [("medium", 3), ("hard", 0)])
def test_only_the_hard_bot_dodges(sky, skill, hits):
    sky = sky(0.6, -0.9 - 0.9j)
    sky.ships[0].velocity, sky.ships[0].rotation = 0.02j, 90
    for _ in range(3):
        sky.round.missiles.launch(WEAPONS["MISSILE"], 1, -0.55 + 0.5j, 0)
    bot = GAME.house_bots[skill](Random(1))
    for _ in range(30):
        with_nobody_to_shoot = replace(GAME.view(sky.setup, sky.world.snapshot(), 0), others=[])
        sky.play(*bot(with_nobody_to_shoot))
    assert sky.events.count(("hit", 0, 1)) == hits


def test_a_cue_shows_where_its_event_happened_in_its_seats_colour(sky):
    sky = sky(0.5j, -0.5)
    sky.world.leave(1)
    sky.play()
    cue = GAME.cue(sky.world.events[0])
    assert (cue.x, cue.y, cue.paint, cue.text) == (-0.5, 0, 1, "{seat} left")


def test_the_banner_names_a_rounds_winner_as_typed():
    match = house_match("orbit", "easy", "hard")
    match.names[1] = "{seat} <b>"
    while match.snapshot.rested is None:
        match.step()
        match.think()
    assert showing.frame("", match, [], 0.05, 0).scene.banner == "{seat} <b> wins the round"
