"""The wire format, without sockets."""

import json
from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.json import encode

from arena.engine.text import MAX_NAME_LENGTH
from arena.engine.wire import Malformed
from arena.games.lander.protocol.incoming import Commands, Naming, Viewing, read_message, read_path, wire_name
from arena.games.lander.protocol.outgoing import number
from arena.games.lander.protocol.schedule import Schedule
from arena.games.lander.reception.name_list import NameList
from arena.games.lander.state import Command

WORDS = st.sampled_from(["commands", "player", "viewer", "engine", "rotation", "tick", "full", "cw", "nan"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (-0.0, "0"),
        (1000.0, "1000"),
        (998.85, "998.85"),
        (-1.5e-6, "-0.0000015"),
        (1e-5, "0.00001"),
        (2e-7, "2e-7"),
    ],
)
def test_numbers_are_spelt_as_in_javascript(value, text):
    assert encode(number(value)).decode() == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"player":"bot_1.v2:x-y","token":7}', Naming("bot_1.v2:x-y")),
        ('{"player":"two words"}', Naming(None)),
        ('{"player":"1st"}', Naming(None)),
        ('{"player":"a\\n"}', Naming(None)),
        ('{"player":7}', Naming(None)),
        ('{"viewer":true,"player":"a","commands":0}', Naming("a")),
        ('{"viewer":1,"player":""}', Viewing()),
        ('{"player":"a","commands":[]}', Commands([])),
        ('{"commands":[{"engine":"half","rotation":null,"tick":2.5}]}', Commands([(2.5, Command("half"))])),
    ],
)
def test_the_first_truthy_key_says_what_a_message_is(text, message):
    assert read_message(text.encode()) == message


@pytest.mark.parametrize(
    "bad", [{"engine": "warp", "rotation": "cw"}, {"rotation": ["cw"]}, {"tick": "soon"}, {"tick": "inf"}, 7]
)
def test_a_bad_command_is_left_out_and_its_neighbours_count(bad):
    message = read_message(encode({"commands": [bad, {"engine": "full"}]}))
    assert message.timed == [(0, Command("full"))]
    assert message.problem


def test_too_many_commands_are_refused_whole():
    message = read_message(encode({"commands": [{}] * 15_001}))
    assert not message.timed and "at most 15000" in message.problem


@given(
    st.binary()
    | JSON.map(lambda value: json.dumps(value).encode())
    | st.lists(JSON).map(lambda items: json.dumps({"commands": items}).encode())
)
def test_any_input_is_a_message_or_malformed(data):
    with suppress(Malformed):
        message = read_message(data)
        assert isinstance(message, Commands | Naming | Viewing)
        for timed in getattr(message, "timed", ()):
            Schedule(7200).add(*timed)


@given(st.text(min_size=1, max_size=MAX_NAME_LENGTH))
def test_a_launched_bot_is_told_a_name_that_is_allowed_and_its_own_if_that_is(name):
    def is_allowed(name):
        return read_message(encode({"player": name})) == Naming(name)

    assert is_allowed(wire_name(name))
    assert (wire_name(name) == name) == is_allowed(name)


@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("/game/a+b%20%C3%9C%2F", ("game", "a+b Ü/")),
        ("/Level/X/", ("level", "X")),
        ("/game/", None),
        ("/level/a/b", None),
    ],
)
def test_routes(path, route):
    assert read_path(path) == route


@pytest.mark.parametrize("seed", ["%", "%zz", "%C3", "\udcff"])
def test_a_bad_escape_is_malformed(seed):
    with pytest.raises(Malformed):
        read_path(f"/level/{seed}")


COMMANDS = st.builds(Command, st.sampled_from([None, "off", "full"]), st.sampled_from([None, "cw", "ccw"]))


@given(st.lists(st.lists(st.tuples(st.floats(-2, 12), COMMANDS), max_size=4), min_size=10, max_size=10))
def test_a_schedule_acts_like_a_list_of_commands_in_order_of_arrival(arrivals):
    schedule, waiting = Schedule(9), []
    for tick, timed in enumerate(arrivals):
        for each in timed:
            schedule.add(*each)
        waiting += timed
        engine = rotation = None
        for command in [command for due, command in waiting if due <= tick]:
            engine, rotation = command.engine or engine, command.rotation or rotation
        waiting = [(due, command) for due, command in waiting if due > tick]
        assert (schedule.take() or (Command(),)) == (Command(engine, rotation),)


@pytest.mark.parametrize("item", [b"[]", b"{}"])
def test_a_message_of_countless_brackets_is_refused_unread(item):
    with pytest.raises(Malformed, match="at most 15000 commands"):
        read_message(b'{"commands":[' + (item + b",") * 300_000 + b"not JSON")


@pytest.mark.parametrize(("viewers", "heard"), [(1, ["a", "b", "c"]), (300, ["a", "c"])])
def test_viewers_hear_of_every_naming_unless_that_is_heavy_and_always_of_the_last(viewers, heard):
    sent, timers, bot = [], [], SimpleNamespace()
    client = SimpleNamespace(viewing=True, bot=bot, peer=SimpleNamespace(send=sent.append))
    names = NameList([client] * viewers, lambda seconds, action: timers.append(action))
    for bot.claim in "abc":
        names.changed()
    while timers:
        timers.pop()()
    assert [json.loads(message)["players"][0] for message in sent[::viewers]] == heard
