import msgspec
import numpy as np
import pymunk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.crowd import Crowd
from arena.engine.errors import Refusal
from arena.engine.lines import MAX_LINE_BYTES, LineReader
from arena.engine.setup import nth_seed
from arena.engine.text import printable, unused_name
from arena.engine.wire import Malformed, read_json
from arena.engine.world import ranks


@given(st.lists(st.text("ab\r\n", max_size=6).map(str.encode)))
def test_lines_are_the_same_however_the_stream_is_split(pieces):
    reader = LineReader()
    assert [line for piece in pieces for line in reader.feed(piece)] == LineReader().feed(b"".join(pieces))


@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_an_overlong_line_is_refused_finished_or_not(ending):
    assert LineReader().feed(b"x" * MAX_LINE_BYTES + b"\n") == [b"x" * MAX_LINE_BYTES]
    with pytest.raises(Refusal, match="longer than"):
        LineReader().feed(b"x" * (MAX_LINE_BYTES + 1) + ending)


@pytest.mark.parametrize(
    "data", [b"{", b'"\xff"', b"[" * 100_000, b"NaN", b"1e999", b'"\\ud800"'], ids=range(6)
)
def test_bad_json_raises_one_exception(data):
    with pytest.raises(Malformed):
        read_json(msgspec.json.Decoder(), data)


@given(st.text(st.characters()))
def test_a_printable_name_is_one_short_line_of_utf8(name):
    shown = printable(name)
    assert len(shown) <= 24
    assert len(shown.splitlines()) <= 1
    assert b"\x1b" not in shown.encode()


def test_markup_and_other_scripts_are_printable_as_they_are():
    assert [printable(name) for name in ("<b>x</b>", "勝者 Ünï", "=1+1")] == ["<b>x</b>", "勝者 Ünï", "=1+1"]


def test_a_second_long_name_keeps_its_number_when_shown():
    assert printable(unused_name("x" * 24, ["x" * 24])) == "x" * 22 + "-2"


def test_equals_share_a_rank():
    assert ranks([(1, 5), (2, 0), (1, 5), (0, 9)]) == [2, 1, 2, 4]


def test_a_series_of_seeds_starts_with_the_one_given():
    assert [nth_seed(first, n) for first in ("09", "moon") for n in (0, 2)] == ["09", "11", "moon", "moon-2"]


@given(st.lists(st.one_of(st.none(), st.integers(1, 4)), max_size=40))
def test_a_crowd_keeps_its_order_as_bodies_come_and_go(changes):
    space = pymunk.Space()
    outsider = pymunk.Body(1, 1)
    space.add(outsider)
    crowd = Crowd(space)
    for change in changes:
        if change is None:
            crowd.add(pymunk.Body(1, 1))
        else:
            crowd.remove(np.arange(1, len(crowd) + 1) % (change + 1) == 0)
        motion = np.arange(len(crowd) * 4.0).reshape(-1, 4)
        crowd.write(motion)
        assert (
            [[*body.position, *body.velocity] for body in crowd.bodies]
            == motion.tolist()
            == crowd.read().tolist()
        )
    assert [*outsider.position, *outsider.velocity] == [0, 0, 0, 0]
