from cmath import rect
from math import tau

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.games.orbit import GAME
from arena.games.orbit.laws import WEAPONS
from arena.games.orbit.rules import OrbitWorld
from arena.games.orbit.rules.drifters import ROCK_RADII, TOP_SPEED
from arena.games.orbit.state import place, velocity
from arena.store.levels import read_level
from tests.support.play import setup_for

DIAGONAL = rect(1, tau / 8)
FASTEST = 0.05 + 0.05j


def lone_rock(sky, radius, place, velocity=0j):
    drifters = sky.round.drifters
    while drifters.rocks:
        drifters.rocks.pop().vanish()
    drifters._add_rock(radius, place, velocity)
    return drifters.rocks[0]


def test_classic_ships_pass_through_each_other(sky):
    sky = sky(0.6j - 0.1, 0.6j + 0.1)
    sky.ships[0].velocity, sky.ships[1].velocity = 0.03, -0.03
    after = sky.play(ticks=6)
    assert after.ships[0].x > after.ships[1].x
    assert after.party is None


@given(st.floats(0.16, 0.5))
def test_solid_ships_bounce_even_at_the_highest_closing_speed(sky, gap):
    centre = 0.5 - 0.5j
    sky = sky(centre - DIAGONAL * gap / 2, centre + DIAGONAL * gap / 2, level="joust")
    sky.ships[0].velocity, sky.ships[1].velocity = FASTEST, -FASTEST
    first, second = sky.play(ticks=5).ships
    assert first.x < second.x
    assert first.velocity_x < 0 < second.velocity_x


@pytest.mark.parametrize(
    ("rotations", "energies"),
    [((0, 0), [1146, 846]), ((90, 180), [846, 1146]), ((0, 180), [996, 996]), ((90, 90), [996, 996])],
)
def test_a_ship_that_meets_another_nose_first_robs_it(sky, rotations, energies):
    sky = sky(0.6j - 0.12, 0.6j + 0.12, level="joust")
    for ship, rotation, speed in zip(sky.ships, rotations, (0.02, -0.02), strict=True):
        ship.rotation, ship.velocity = rotation, speed
    assert [ship.energy for ship in sky.play(ticks=4).ships] == energies


def test_in_contraflow_half_the_ships_go_each_way():
    ships = OrbitWorld(setup_for("orbit", "joust", 6)).snapshot().ships
    assert sum((velocity(ship) / place(ship)).imag > 0 for ship in ships) == 3


@given(st.floats(0.12, 0.35))
def test_the_fastest_ship_bounces_off_the_smallest_rock_and_is_dented(sky, gap):
    sky = sky(0.5 - 0.5j, -0.5, level="belt")
    sky.ships[0].velocity = FASTEST
    rock = lone_rock(sky, ROCK_RADII[-1], 0.5 - 0.5j + DIAGONAL * gap, -DIAGONAL * TOP_SPEED)
    while not sky.events:
        sky.play()
    assert sky.events == [("crash", 0, None)]
    assert sky.ships[0].place.real < rock.place.real
    assert rock.velocity.real > 0
    assert sky.ships[0].energy == sky.ships[1].energy - 30


@given(st.floats(0.06, 0.4))
def test_no_missile_jumps_over_the_smallest_rock(sky, gap):
    sky = sky(-0.5, -0.5j, level="belt")
    lone_rock(sky, ROCK_RADII[-1], 0.6j + gap / 2, -TOP_SPEED)
    sky.round.missiles.launch(WEAPONS["MISSILE"], 0, 0.6j - gap / 2, 0)
    after = sky.play(ticks=7)
    assert (after.missiles, after.party.rocks) == ([], [])


@pytest.mark.parametrize(("radius", "pieces"), [(0.085, [0.055] * 2), (0.055, [0.035] * 2), (0.035, [])])
def test_a_shot_rock_halves_and_drops_a_pickup(sky, radius, pieces):
    sky = sky(-0.5, -0.5j, level="belt")
    lone_rock(sky, radius, 0.7j)
    sky.round.missiles.launch(WEAPONS["MINE"], 0, 0.7j, 0)
    party = sky.play().party
    assert ([rock.radius for rock in party.rocks], len(party.pickups)) == (pieces, 1)


def test_the_nearest_ship_takes_a_pickup(sky):
    sky = sky(0.6j - 0.11, 0.6j + 0.09, level="harvest")
    sky.round.drifters._add_pickup(0.6j, 0j)
    after = sky.play()
    assert ([ship.energy for ship in after.ships], after.party.pickups) == ([499, 649], [])


def test_pickups_stop_coming_so_that_a_round_ends(sky):
    sky = sky(0.6, -0.6, level="harvest")
    for tick in range(1, 2000):
        sky.round.drifters.feed([], tick)
    assert len(sky.round.drifters.pickups) == 40


def test_twin_suns_circle_the_centre_pull_and_burn(sky):
    sky = sky(0, 0.8, 0.8j, level="twins")
    start = sky.round.suns.places[0]
    sky.ships[1].place = start
    sky.ships[2].place = start * 2
    after = sky.play()
    assert [pilot.alive for pilot in after.pilots] == [True, False, True]
    assert abs(velocity(after.ships[2])) > abs(start * 2) / 1000 + 0.0005
    turned = start * rect(1, tau / 420)
    assert [place(sun) for sun in after.party.suns] == pytest.approx([turned, -turned])


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("ships.speed = nan", "ships.speed"),
        ("ships.energy = 0", "ships.energy"),
        ("ships.ram = 50", "add solid = true"),
        ("suns.pull = inf", "suns.pull"),
        ("suns.count = 2", "several suns need room"),
        ("suns.orbit = 0.5", "would start in a sun"),
        ("rocks.count = 1000", "rocks.count"),
        ("rocks.count = 3", "add solid = true"),
        ("pickups.every = 0", "pickups.every"),
    ],
)
def test_a_bad_level_is_refused_with_its_key_or_fix(tmp_path, keys, problem):
    path = tmp_path / "bad.toml"
    path.write_text(f'version = 1\ntitle = "Bad"\n{keys}\n', encoding="utf-8")
    with pytest.raises(Refusal, match=problem):
        read_level(GAME, path)
