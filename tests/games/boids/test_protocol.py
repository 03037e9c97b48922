import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.wire import Malformed
from arena.games.boids.colours import colour_of
from arena.games.boids.level import MAX_FLOCK
from arena.games.boids.protocol.incoming import read_registration, read_reply, read_spawn, read_unregistration
from arena.games.boids.protocol.nicknames import nickname, numbers_by_nickname
from arena.games.boids.protocol.outgoing import brain_request, teams_message
from arena.games.boids.protocol.view import view
from tests.games.boids.worlds import intents, play, sandbox_with
from tests.support.play import house_match, setup_for

BOID = b'{"bold-wren":{"x":0.25,"y":0.5,"heading":-1.0,"speed":0.01}}'
KEYS = st.sampled_from(["name", "port", "Spawn", "team", "heading", "speed", nickname(0), nickname(1)])
JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


def test_the_sandboxs_request_has_only_the_teams_own_boids():
    snapshot = sandbox_with((0.25, 0.5, -1, 0.01)).snapshot()
    assert brain_request(view(setup_for("boids", "sandbox"), snapshot, 0), ["a"]) == b'{"boids":%s}' % BOID


def test_the_teams_message_has_real_numbers_and_booleans():
    flock = sandbox_with((0.25, 0.5, -1, 0.01)).snapshot().flocks[0]
    assert teams_message([("a", True, flock), ('"', False, None)]) == (
        b'{"teams":{"a":{"name":"a","connected":true,"flock":{"boids":%s}},'
        b'"\\"":{"name":"\\"","connected":false,"flock":{"boids":{}}}}}' % BOID
    )


@pytest.mark.parametrize(
    ("level", "extra"),
    [("forage", set()), ("crags", {"rocks"}), ("hawks", {"hawks"}), ("nestball", {"ball", "nest"})],
)
def test_scored_levels_add_their_own_keys(level, extra):
    match = house_match("boids", "easy", "easy", level=level)
    request = json.loads(brain_request(view(match.setup, match.snapshot, 0), ["us", "them"]))
    assert set(request) == {"boids", "food", "rivals", "score", "ticks_left"} | extra
    (rival,) = request["rivals"]
    assert set(rival) == {"name", "score", "boids"} | (extra & {"nest"})
    assert (rival["name"], list(rival["boids"])) == ("them", list(request["boids"]))
    assert rival["boids"] != request["boids"]
    for patch in request["food"]:
        assert set(patch) == {"id", "x", "y", "radius", "amount", "full", "bite", "mouths"}


def test_nicknames_are_unique_in_the_largest_flock():
    assert len(numbers_by_nickname()) == MAX_FLOCK


@pytest.mark.parametrize(
    "bad",
    ["NaN", "-Infinity", "Infinity", "1e999", "9" * 400, "null", '"1"', "true", "[]"],
    ids=lambda bad: bad[:9],
)
def test_one_bad_intent_costs_only_its_own_boid(bad):
    reply = f'{{"bold-wren": {{"heading": {bad}, "speed": 0}}, "calm-lark": {{"heading": 2, "speed": 0.5}}}}'
    steer, problem, _ = read_reply(reply.encode(), 2)
    assert steer == intents({1: (2, 0.5)})
    assert "bold-wren" in problem


def test_unknown_boids_and_keys_are_ignored():
    reply = b'{"nobody": {"heading": 3, "speed": 0}, "bold-wren": {"heading": 1, "speed": 0, "x": "?"}}'
    steer, problem, _ = read_reply(reply, 1)
    assert play(sandbox_with((0, 0, 0, 0)), 1, [steer]).flocks[0].boids[0, 2] == 0.1
    assert problem == "no boid is called 'nobody'"


def test_a_reply_may_carry_a_drawing():
    reply = read_reply(b'{"draw": [{"text": "NaN"}], "bold-wren": {"heading": 1, "speed": 0}}', 1)
    assert reply == (intents({0: (1, 0)}), "", b'[{"text": "NaN"}]')


def test_a_reply_far_too_long_for_its_flock_is_refused():
    with pytest.raises(Malformed, match="a flock of 5 may have"):
        read_reply(b"{}".ljust(200_000), 5)


@given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()) | st.just(b'{"a":' + b"[" * 9000))
def test_readers_raise_only_malformed(data):
    for read in (read_registration, read_unregistration, read_spawn):
        with suppress(Malformed):
            assert read(data)
    with suppress(Malformed):
        assert np.isfinite(read_reply(data, 2).steer.intents).all()


@pytest.mark.parametrize(
    ("name", "colour"),
    [
        ("yellow-oslo-ant", "#ffff00"),
        ("HotPink_Lima_Owl", "#ff69b4"),
        ("black-cairo-cat", "#787878"),
        ("navy", "#7070b8"),
        ("reddish-rome-rat", None),
        ("house:hard", None),
        ("", None),
    ],
)
def test_a_leading_css_colour_paints_the_flock_brightly_enough_to_see(name, colour):
    assert colour_of(name) == colour
