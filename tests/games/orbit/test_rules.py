from cmath import phase
from math import pi, tau

import pytest

from arena.games.orbit.laws import WEAPONS, degrees, radians
from arena.games.orbit.rules import OrbitWorld
from arena.games.orbit.state import Say, place, velocity
from tests.support.play import setup_for

EAST, WEST, SOUTH = 0.5, -0.5, 0.5j


def plant(sky, move, owner, place, heading=0.0):
    sky.round.missiles.launch(WEAPONS[move], owner, complex(place), heading)
    return sky.round.missiles.flying[-1]


@pytest.mark.parametrize("seats", [1, 2, 7, 10])
def test_ships_start_evenly_spaced_on_a_ring_and_face_along_it(seats):
    ships = OrbitWorld(setup_for("orbit", seats=seats)).snapshot().ships
    angles = sorted(phase(place(ship)) % tau for ship in ships)
    assert angles == pytest.approx([angles[0] + tau * n / seats for n in range(seats)])
    for ship in ships:
        assert (abs(place(ship)), ship.energy) == (pytest.approx(0.5), 1000)
        assert velocity(ship) == pytest.approx(place(ship) * 2j / 35)
        assert ship.rotation == degrees(phase(place(ship)) + pi / 2) % 360


@pytest.mark.parametrize(
    ("rotation", "energy", "move", "expected"),
    [
        # before              rotation, energy, alive, missiles
        (0, 1000, "PASS", (0, 999, True, [])),
        (0, 1000, "LEFT", (350, 998, True, [])),
        (10, 1000, "LEFT", (0, 998, True, [])),
        (350, 1000, "RIGHT", (360, 998, True, [])),
        (360, 1000, "RIGHT", (10, 998, True, [])),
        (0, 1000, "ACCELERATE", (0, 997, True, [])),
        (0, 1000, "MISSILE", (0, 989, True, ["NORMAL"])),
        (0, 1000, "SEEKING", (0, 984, True, ["SEEKING"])),
        (0, 1000, "MINE", (0, 979, True, ["MINE"])),
        (0, 5, "MINE", (0, 0, False, ["MINE"])),
        (0, 2, "RIGHT", (10, 0, False, [])),
        (0, 1, "RIGHT", (0, 0, False, [])),
        (0, 1, "MISSILE", (0, 0, False, ["NORMAL"])),
    ],
)
def test_what_each_move_does_and_costs(sky, rotation, energy, move, expected):
    sky = sky(EAST, WEST)
    sky.ships[0].rotation, sky.ships[0].energy = rotation, energy
    after = sky.play(move)
    ship = after.ships[0]
    assert (ship.rotation, ship.energy, after.pilots[0].alive, [m.type for m in after.missiles]) == expected


def test_a_ship_falls_then_moves_then_thrusts(sky):
    ship = sky(SOUTH, WEST).play("ACCELERATE").ships[0]
    assert (ship.x, ship.y, ship.velocity_x, ship.velocity_y) == (0, 0.5 - 0.0005, 0.001, -0.0005)


def test_a_ship_is_held_to_top_speed_on_each_axis_and_wraps_to_the_very_edge(sky):
    sky = sky(0.99 - 0.99j, WEST)
    sky.ships[0].velocity = 0.2 - 0.2j
    ship = sky.play().ships[0]
    assert (place(ship), velocity(ship)) == (-1 + 1j, 0.05 - 0.05j)


def test_some_missile_rotations_come_out_one_less_than_the_ships():
    assert {rotation - degrees(radians(rotation)) for rotation in range(361)} == {0, 1}


def test_a_hit_moves_fifty_energy_from_the_lowest_id_in_reach_to_the_owner(sky):
    sky = sky(EAST, EAST, EAST)
    plant(sky, "MINE", 0, EAST)
    after = sky.play()
    assert [ship.energy for ship in after.ships] == [1049, 949, 999]
    assert ([pilot.hits for pilot in after.pilots], after.missiles) == ([1, 0, 0], [])


def test_a_ship_that_one_missile_kills_is_no_target_for_the_next(sky):
    sky = sky(WEST, EAST, SOUTH)
    sky.ships[1].energy = 20
    plant(sky, "MINE", 0, EAST)
    seeker = plant(sky, "SEEKING", 0, EAST)
    after = sky.play()
    assert [ship.energy for ship in after.ships] == [1049, 0, 999]
    assert place(after.ships[1]) == EAST
    assert seeker.heading == pytest.approx(phase(SOUTH - seeker.place))


def test_a_dead_owner_scores_but_gains_nothing(sky):
    sky = sky(WEST, EAST, SOUTH)
    plant(sky, "MINE", 0, EAST)
    sky.world.leave(0)
    after = sky.play()
    assert (after.ships[0].energy, after.pilots[0].hits) == (0, 1)


def test_a_missile_strikes_from_where_it_wrapped_to(sky):
    sky = sky(SOUTH, -0.95)
    plant(sky, "MISSILE", 0, 0.99)
    assert sky.play().ships[1].energy == 949


@pytest.mark.parametrize(("gap", "energy"), [(0.0999, 949), (0.1001, 999)])
def test_a_missile_reaches_a_tenth_of_a_unit(sky, gap, energy):
    sky = sky(WEST, 0.5045 + gap * 1j)
    plant(sky, "MINE", 0, EAST)
    assert sky.play().ships[1].energy == energy


def test_the_sun_swallows_missiles(sky):
    sky = sky(WEST, EAST)
    plant(sky, "MISSILE", 0, 0.099j)
    assert sky.play().missiles == []


def test_a_ship_in_the_sun_stops_keeps_its_energy_and_gets_one_last_move(sky):
    sky = sky(0.05, WEST, SOUTH)
    ship = sky.play("MISSILE", ticks=3).ships[0]
    assert (place(ship), ship.energy) == (0.05, 989)
    assert sky.events == [("burnt", 0, None), ("normal", 0, None)]


def test_a_death_while_ships_move_ends_the_round_a_tick_late_so_that_nobody_may_win(sky):
    sky = sky(EAST, WEST, rounds=1)
    sky.ships[0].energy, sky.ships[1].energy = 1, 2
    assert sky.play().rested is None
    sky.play()
    assert [(outcome.rank, outcome.score) for outcome in sky.world.result] == [(1, 0), (1, 0)]


def test_a_lone_ship_flies_until_it_dies(sky):
    sky = sky(EAST, rounds=1)
    sky.ships[0].energy = 3
    sky.play(ticks=3)
    assert sky.world.result is None
    sky.play()
    assert sky.world.result[0].reason == "0 rounds won, 0 hits"


@pytest.mark.parametrize(("settings", "rest"), [({}, 15), ({"start_at": 2}, 10)])
def test_a_new_round_follows_a_rest_and_keeps_only_scores_and_missile_ids(sky, settings, rest):
    sky = sky(EAST, 0, **settings)
    sky.play("MINE", ticks=2)
    assert sky.play("LEFT", ticks=rest).rested == rest
    first = sky.play("LEFT")
    assert (first.round, first.rested, first.missiles) == (2, None, [])
    assert [(ship.energy, pilot.wins) for ship, pilot in zip(first.ships, first.pilots, strict=True)] == [
        (999, 1),
        (999, 0),
    ]
    assert [missile.id for missile in sky.play("MINE").missiles] == [2]


def test_a_ship_that_leaves_between_rounds_keeps_its_id_and_score_but_never_flies_again(sky):
    sky = sky(EAST, 0, 0)
    sky.play(ticks=2)
    sky.world.leave(0)
    after = sky.play(ticks=20)
    assert [(pilot.alive, pilot.wins) for pilot in after.pilots] == [(False, 1), (True, 0), (True, 0)]


def test_the_match_ends_when_everyone_has_left(sky):
    sky = sky(EAST, WEST, rounds=1000)
    sky.world.leave(0)
    sky.world.leave(1)
    sky.play()
    assert sky.world.result[0].reason.endswith("then left")


def test_wins_outrank_hits_and_hits_break_ties(sky):
    sky = sky(EAST, 0, 0, rounds=1)
    sky.ships[2].record.hits = 9
    sky.play(ticks=2)
    assert [outcome.rank for outcome in sky.world.result] == [1, 3, 2]


def test_the_last_move_wins_and_speech_lasts_three_seconds(sky):
    sky = sky(EAST, WEST)
    sky.ships[0].velocity, sky.ships[1].velocity = 0.02j, -0.02j
    sky.world.step([["LEFT", "RIGHT", Say("hi")], []])
    after = sky.play(ticks=59)
    assert (after.ships[0].rotation, after.pilots[0].speech) == (10, "hi")
    assert sky.play().pilots[0].speech == ""
