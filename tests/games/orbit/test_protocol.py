import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.orbit.protocol import LooseLines, Name, StateUpdates, Unknown, parse, scores, view
from arena.games.orbit.state import Say
from tests.support.play import house_match


def read(*chunks):
    lines = LooseLines()
    return [line.strip() for chunk in chunks for line in lines.feed(chunk)]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        (b" LEFT\t", "LEFT"),
        (b"NAME superbot", Name("superbot")),
        (b"NAME   two words", Name("two")),
        (b"NAME " + b"x" * 30, Name("x" * 24)),
        ("NAME Zoë\x1b\r".encode(), Name("Zoë")),
        (b"NAME ", Name("")),
        (b"SAY good  game", Say("good  game")),
    ],
)
def test_what_a_line_means(line, meaning):
    assert parse(line) == meaning


@pytest.mark.parametrize("line", [b"left", b"LEFT RIGHT", b"  ", b"\xff" * 500, b"NAMEx"])
def test_anything_else_is_explained_briefly(line):
    assert "expected ACCELERATE" in parse(line).problem
    assert len(parse(line).problem) < 160


@given(st.sampled_from([b"", b"NAME ", b"SAY "]), st.binary() | st.text().map(str.encode))
def test_any_bytes_parse(start, rest):
    assert isinstance(parse(start + rest), str | Name | Say | Unknown)


def test_a_stream_reads_the_same_however_it_is_split():
    stream = "NAME Zoë\r\nLEFT\nMISSILE\r\n\nMINE \nSAY LEFT\nnonsense\nPASS\n".encode()
    whole = [line.strip() for line in stream.splitlines()]
    for cut in range(len(stream) + 1):
        assert read(stream[:cut], stream[cut:]) == whole
    assert read(*(bytes([byte]) for byte in stream)) == whole


@pytest.mark.parametrize(
    ("chunks", "lines"),
    [
        ([b"LEFT"], [b"LEFT"]),
        ([b"LEFT", b"LEFT", b"MINE"], [b"LEFT", b"LEFT", b"MINE"]),
        ([b"LEFT", b"\r", b"\n"], [b"LEFT"]),
        ([b"LEFT", b"\n", b"\n"], [b"LEFT", b""]),
        ([b"LEFT", b"RIGHT\n"], [b"LEFT", b"RIGHT"]),
        ([b"LEFT", b"\nRIGHT", b"\nMI"], [b"LEFT", b"RIGHT"]),
    ],
)
def test_a_whole_move_counts_at_once_and_its_late_newline_is_nothing(chunks, lines):
    assert read(*chunks) == lines


@pytest.mark.parametrize(
    ("chunks", "lines"),
    [
        ([b"LEFTMINE", b"RIGHT"], [b"MINE", b"RIGHT"]),
        ([b"LEFTMI", b"NE"], [b"MINE"]),
        ([b"NAME quick", b"LEFT"], [b"NAME quick", b"LEFT"]),
        ([b"NOTHING", b"NOTHING", b"LEFT"], [b"NOTHINGNOTHING", b"LEFT"]),
        ([b"SAY ", b"LEFT", b"\n"], [b"SAY LEFT"]),
        ([b"LEFTMINE\n"], [b"LEFTMINE"]),
    ],
)
def test_a_bot_without_newlines_is_heard_although_it_never_falls_silent(chunks, lines):
    assert read(*chunks) == lines


@pytest.mark.parametrize(
    ("data", "waiting"), [(b"NAME x", True), (b" ", True), (b"LEFT\r", False), (b"x\n", False)]
)
def test_only_unfinished_text_waits_for_a_silence(data, waiting):
    lines = LooseLines()
    for byte in data:
        lines.feed(bytes([byte]))
    assert lines.waiting == waiting


@pytest.mark.parametrize(("level", "extra"), [("classic", set()), ("belt", {"party"})])
def test_a_state_is_compact_sorted_and_just_what_a_house_bot_sees(level, extra):
    match = house_match("orbit", "medium", "medium", "medium", level=level)
    while not match.snapshot.missiles:
        match.step()
        match.think()
    line = StateUpdates(match.snapshot).to(1)
    message = json.loads(line)
    assert line == msgspec.json.encode(message, order="sorted") + b"\n"
    assert set(message["gamestate"]) == {"missiles", "others", "you"} | extra
    assert {"party": None, **message["gamestate"]} == msgspec.to_builtins(
        view(match.setup, match.snapshot, 1)
    )


def test_scores_are_best_first_with_one_word_for_a_name(sky):
    sky = sky(0, 0.5, 0)
    sky.ships[2].record.hits = 4
    text = scores(["Ann Lee", "bot", ""], sky.play(ticks=2))
    assert text == "bot 1 0 998\n_ 0 4 999\nAnn_Lee 0 0 999\n"
