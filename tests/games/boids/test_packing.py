from math import pi

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from arena.games.boids.packing import pack_boids, unpack_boids
from arena.games.boids.state import Steer
from arena.games.boids.torus import wrap_angles

PLACES = st.floats(0, 1, exclude_max=True)
SPEEDS = st.floats(0, 0.01)
FINITE = st.floats(-7, 7) | SPEEDS | st.floats(allow_nan=False, allow_infinity=False)


@given(st.lists(st.tuples(PLACES, PLACES, st.floats(-pi, pi), SPEEDS)))
def test_a_replay_keeps_each_boid_to_a_pixel_and_a_sixteenth_of_a_turn(rows):
    boids = np.reshape(rows, (-1, 4))
    error = unpack_boids(pack_boids(boids)) - boids
    assert (abs(error[:, :2]) < 0.001).all()
    assert (abs(wrap_angles(error[:, 2])) < 0.2).all()


@given(st.floats(-7, 7), SPEEDS)
def test_a_rough_intent_is_close(heading, speed):
    steer = Steer.roughly(np.zeros(1, np.uint16), np.array([heading]), np.array([speed]))
    error = steer.intents - (heading, speed)
    assert abs(wrap_angles(error[:, 0])) < 0.1
    assert abs(error[:, 1]) < 0.0008


@given(st.lists(st.tuples(FINITE, FINITE), max_size=20))
def test_a_rounded_intent_stays_with_its_boid_and_in_range(intents):
    headings, speeds = np.reshape(intents, (-1, 2)).T
    numbers = np.arange(len(intents), dtype=np.uint16)
    steer = Steer.of(numbers[::-1], headings[::-1], speeds[::-1]).rounded()
    assert steer.packed_numbers == numbers.tobytes()
    assert (abs(wrap_angles(steer.intents[:, 0] - wrap_angles(headings))) < pi / 255).all()
    assert (abs(steer.intents[:, 1] - speeds.clip(0, 0.01)) < 0.000251).all()
