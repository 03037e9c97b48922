"""A drawing never changes a game."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.engine.lines import LineReader
from arena.games import NAMES
from arena.games.boids.protocol.incoming import read_reply
from arena.games.boids.protocol.nicknames import numbers_by_nickname
from arena.store.starters import write_starter
from tests.lab.test_starters import short_game
from tests.support.folders import arena, json_lines
from tests.support.socketless import Host


def drawing(strokes):
    return json.dumps({"draw": [{"text": [0, 0, "LEFT}]}"]}] * strokes}).encode()


@given(st.integers(0, 3000), st.integers(1, 5000))
def test_a_drawing_of_any_length_leaves_the_lines_round_it_whole_and_little_in_memory(strokes, size):
    data, reader, lines = b"a\n" + drawing(strokes) + b"\r\nb\n", LineReader(), []
    for start in range(0, len(data), size):
        lines += reader.feed(data[start : start + size])
        assert len(reader.unfinished) <= 16384
    assert lines[::2] == [b"a", b"b"] and lines[1][:8193] == drawing(strokes)[:8193]


def test_any_other_long_line_is_still_refused():
    with pytest.raises(Refusal, match="longer than"):
        LineReader().feed(b'{"drawn": ' + b" " * 9000)


@given(st.sampled_from([2, 400]), st.lists(st.integers(0, 70), max_size=6), st.booleans())
def test_an_orbit_drawing_that_comes_slowly_in_pieces_is_never_read_as_a_command(strokes, cuts, at_word):
    host, data = Host("orbit", attended=True), drawing(strokes) + b"\n"
    peer = host.connect().say("MINE")
    word = data.index(b"LEFT")
    places = sorted({0, *cuts, *([word, word + 4] if at_word else []), len(data)})
    for start, end in pairwise(places):
        peer.session.received(data[start:end])
        host.clock.run(0.5)
    assert peer.bot.commands(None) == ["MINE"]
    assert all(note.startswith("a drawing is ignored") for note in peer.notes)


def test_the_rest_of_a_line_that_the_host_has_yet_to_read_is_no_silence():
    host = Host("orbit", attended=True)
    peer = host.connect()
    peer.has_backlog = True
    peer.session.received(b"ACCEL")
    host.clock.run(1)
    peer.say("ERATE")
    assert (peer.bot.commands(None), peer.notes) == (["ACCELERATE"], [])


def test_a_boids_reply_counts_however_long_its_drawing_is():
    intents = {next(iter(numbers_by_nickname())): {"heading": 1.0, "speed": 0.001}}
    drawn = intents | {"draw": [{"circle": [float("nan"), 0, 1]}] * 9000}
    assert (
        read_reply(json.dumps(drawn).encode(), 1).steer == read_reply(json.dumps(intents).encode(), 1).steer
    )


BIG = """
import json as _json
def _dumps(message, dumps=_json.dumps, big=_json.dumps([{"circle": [0.123456789, 0, 1]}] * 1000)):
    return dumps(message | {"draw": "?"}).replace('"?"', big) if "draw" in message else dumps(message)
_json.dumps = _dumps
"""


@pytest.mark.parametrize("game", NAMES)
def test_a_starter_whose_drawings_are_far_too_long_plays_the_same_game(tmp_path, game):
    def play():
        options = "--seed", 1, "--json", "--no-record", *short_game(game, tmp_path)
        done = arena(tmp_path, "match", game, bot, "house:easy", *options)
        return json_lines(done), done.stderr

    bot = write_starter(game, "artist", "python", tmp_path)
    plain, _ = play()
    (bot / "bot.py").write_text(BIG + (bot / "bot.py").read_text(encoding="utf-8"), encoding="utf-8")
    drawn, told = play()
    assert drawn == plain, told
    assert "a drawing is ignored: it is longer than 8192 bytes" in told
