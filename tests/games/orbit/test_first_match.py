"""The levels for people: briefings, aids, timed rounds, and how a newcomer fares."""

import json

import pytest

from arena.bench.newcomer import Newcomer
from arena.engine.match import Match
from arena.engine.pad import Pad
from arena.engine.players import HouseBot, Person
from arena.games.orbit import GAME
from arena.games.orbit.protocol import StateUpdates
from tests.games.first_matches import level_names, words_of
from tests.support.play import house_match, setup_for

FRIENDLY = GAME.party_levels[0]


def hold(sky, ticks, *buttons):
    pad = Pad(frozenset(buttons))
    for _ in range(ticks):
        sky.play(*GAME.controls(sky.setup, pad, sky.world.snapshot(), 0))


@pytest.mark.parametrize("name", level_names("orbit"))
def test_a_briefing_tells_of_just_what_its_level_has(name):
    level, words = setup_for("orbit", name).level, words_of("orbit", name)
    features = {
        "most hits": level.round_ticks,
        "last ship": not level.round_ticks,
        "fine-tunes": level.aids,
        "nose first": level.ships.ram,
        "Rocks": level.rocks,
        "cell": level.pickups,
    }
    assert {word for word in features if word in words} == {word for word in features if features[word]}


def test_someone_who_presses_nothing_outlasts_twenty_seconds_of_a_full_match():
    players = [Person("Idle"), *(Newcomer("New") for _ in range(15)), *(HouseBot("medium") for _ in range(4))]
    match = Match(GAME, setup_for("orbit", FRIENDLY, 20), players)
    played = 0
    while played < 400 and match.result is None:
        played += not match.world.is_sidelined(0)
        match.step()
        match.think()
    assert played == 400


@pytest.mark.parametrize("name", [*GAME.party_levels, GAME.mixed_level])
def test_the_longest_match_takes_under_two_minutes(name):
    setup = setup_for("orbit", name)
    seconds = setup.level.round_ticks * setup.settings.tick_seconds + setup.settings.rest_ms / 1000
    assert 60 < setup.level.rounds * seconds < 120 and 18 in setup.level.seats


@pytest.mark.parametrize(("settings", "rounds"), [({}, 5), ({"rounds": 4}, 4)])
def test_an_organisers_rounds_overrule_the_levels(settings, rounds):
    match = house_match("orbit", "easy", "easy", level="sprint", **settings)
    match.play_out()
    assert match.snapshot.round == rounds


@pytest.mark.parametrize(
    ("hits", "energies", "wins"),
    [((1, 2), (900, 500), [0, 1]), ((2, 2), (900, 500), [1, 0]), ((2, 2), (500, 500), [0, 0])],
)
def test_when_time_is_up_hits_win_the_round_and_then_energy(sky, hits, energies, wins):
    sky = sky(0.8, -0.8, 0.8j, level="sprint")
    for ship, count, energy in zip(sky.ships, (*hits, 9), (*energies, 1), strict=True):
        ship.round_hits, ship.energy = count, energy
    sky.round.tick = 399
    snapshot = sky.play()
    assert snapshot.rested == 0 and [pilot.wins for pilot in snapshot.pilots] == [*wins, 0]
    assert GAME.scene(sky.setup, snapshot).banner_seat == (wins.index(1) if any(wins) else None)


def test_a_dead_ship_is_sidelined_until_the_next_round(sky):
    sky = sky(0, 0.8)
    sky.play()
    assert [sky.world.is_sidelined(0), sky.world.is_out(0), sky.world.is_sidelined(1)] == [True, False, False]
    assert sky.play(ticks=20).round == 2 and not sky.world.is_sidelined(0)


def test_the_mixed_level_sends_classic_keys_and_older_levels_keep_theirs():
    def state(name):
        snapshot = GAME.world(setup_for("orbit", name)).snapshot()
        return json.loads(StateUpdates(snapshot).to(0))["gamestate"]

    assert state(GAME.mixed_level) == state("classic")
    assert " ".join(state("joust")["party"]) == "pickups ram rocks sunPull suns thrust"
    assert (
        " ".join(state(FRIENDLY)["party"])
        == "hits pickups ram reload rocks steal sunPull suns thrust ticksLeft width"
    )


def test_a_wide_field_wraps_at_its_own_edge(sky):
    sky = sky(2.05, 1.2, level=FRIENDLY)
    sky.ships[0].velocity = sky.ships[1].velocity = 0.03
    first, second = sky.play(ticks=2).ships
    assert first.x == -2.1 and second.x > 1.2


def test_a_shot_before_the_reload_is_a_pass(sky):
    sky = sky(0.9j, -0.9j, level=FRIENDLY)
    assert len(sky.play("MISSILE", ticks=9).missiles) == 2


@pytest.mark.parametrize("rotation", range(0, 360, 60))
@pytest.mark.parametrize(("level", "survives"), [("classic", False), ("sprint", True)])
def test_the_aids_swerve_a_falling_ship_round_the_sun(sky, level, survives, rotation):
    sky = sky(0.8, 0.8j, level=level)
    sky.ships[0].rotation, sky.ships[1].velocity = rotation, 0.025
    hold(sky, 60)
    assert (("burnt", 0, None) not in sky.events) == survives


@pytest.mark.parametrize(
    ("rotation", "buttons", "helped"), [(30, "a", True), (120, "a", False), (30, "", False)]
)
def test_the_aids_aim_only_for_someone_who_fires_near_a_rival(sky, rotation, buttons, helped):
    sky = sky(-0.3 + 0.9j, 0.3 + 0.9j, level=FRIENDLY)
    sky.ships[0].rotation = rotation
    hold(sky, 11, *buttons)
    assert sky.ships[0].rotation == rotation - 20 * helped
