"""The conversation, without sockets."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.engine.players import Person
from tests.games.bomber.helpers import Host, level_of

PAIR = level_of("0 1")
FOUR = level_of("0 1 2 3")


def playing(level=PAIR, **settings):
    host = Host(level, **settings)
    clients = [host.connect().say(f"join p{seat}") for seat in range(level.seats[-1])]
    host.count_down()
    for client in clients:
        client.take()
    return host, clients


def test_input_may_be_split_at_any_byte():
    data = "names\r\njoin Zoë two\r\nupdate\nnames\n".encode()
    for cut in range(len(data)):
        client = Host(PAIR).connect()
        client.session.received(data[:cut])
        client.session.received(data[cut:])
        assert client.take() == ["idle", "joined 0", "joining 1/2", "joining 1/2", "named 0 Zoë two"]


WORDS = st.sampled_from([b"join", b"move", b"done", b"drop", b"bomb", b"names", b"update", b'{"draw":'])


@given(st.lists(st.tuples(WORDS, st.binary(max_size=8) | st.text().map(str.encode)).map(b" ".join)))
def test_no_input_raises_or_breaks_anothers_lines(lines):
    host = Host(PAIR)
    other, client = host.connect().say("join a"), host.connect()
    for line in lines:
        client.session.received(line + b"\n")
    client.say("join b")
    host.count_down()
    host.tick()
    heard = other.take()
    assert "\n".join(heard).splitlines() == heard
    assert sum(line.startswith("named ") for line in heard) == 2


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("FIRE", "unknown command 'FIRE'; expected join"),
        ("move n", "unknown direction 'n'"),
        ("move", "unknown direction ''"),
        ("join", "expected join NAME"),
        ("join again", "already joined"),
        ("done x", "expected done N"),
        ("drop", "outside a game"),
    ],
)
def test_an_ignored_line_is_explained_to_the_host_alone(line, note):
    client = Host(PAIR).connect().say("join a")
    client.take()
    assert client.say(line, "update").take() == ["joining 1/2"]
    assert note in client.notes[0]


@pytest.mark.parametrize(("dialect", "heard"), [("spec", ["idle", "joining 0/2"]), ("original", [])])
def test_only_the_spec_dialect_speaks_to_those_who_have_not_joined(dialect, heard):
    assert Host(PAIR, dialect=dialect).connect().say("update").take() == heard


@pytest.mark.parametrize(("dialect", "overheard"), [("spec", 0), ("original", 100)])
def test_only_the_original_repeats_an_update_to_all_who_joined_and_not_without_end(dialect, overheard):
    host = Host(FOUR, dialect=dialect)
    asker, other = host.connect().say("join a"), host.connect().say("join b")
    asker.take(), other.take()
    assert asker.say(*["update"] * 150).take() == ["joining 2/4"] * 150
    assert other.take() == ["joining 2/4"] * overheard
    host.connect().say("update")
    assert other.take() == (["joining 2/4"] if overheard else [])


def test_a_leaver_frees_the_lowest_number_and_an_onlooker_evicts_nobody():
    host = Host(FOUR)
    first, second = host.connect().say("join a"), host.connect().say("join b")
    host.connect().session.closed()
    assert len(host.lobby.seats) == 2
    second.take()
    first.session.closed()
    host.clock.run()
    assert host.connect().say("join ").take() == ["idle", "joined 0", "joining 2/4"]
    assert second.say("names").take() == ["joining 1/4", "joining 2/4", "named 0 ", "named 1 b"]


def test_a_bot_whose_seat_changes_is_told_before_the_map():
    host = Host(level_of("0 1 2 3", fewest_players=1), attended=True)
    first, second = host.connect().say("join a"), host.connect().say("join b")
    first.session.closed()
    second.take()
    host.game.start()
    host.count_down()
    assert second.take()[:4] == ["joined 0", "joining 1/1", "named 0 b", "loading 9/3"]


def test_a_persons_name_reaches_bots_as_one_ascii_line():
    host = Host(FOUR)
    host.lobby.add(Person("Zoë\nover 0"))
    assert host.connect().say("names").take() == ["idle", "named 0 Zo?over 0"]


def test_a_locked_lobby_refuses():
    host = Host(PAIR)
    host.lobby.locked = True
    with pytest.raises(Refusal, match="locked"):
        host.connect().say("join a")


def test_unattended_house_bots_fill_the_game_ten_seconds_after_the_last_join_and_then_go():
    host = Host(FOUR)
    for name in "ab":
        host.connect().say(f"join {name}")
        host.clock.run(9.9)
    assert not host.started
    host.clock.run(0.2)
    assert [player.kind for player in host.started[0].match.players] == ["bot", "bot", "house", "house"]
    host.started[0].stop()
    host.clock.run()
    assert not host.lobby.everyone


@pytest.mark.parametrize(("launched", "matches"), [(False, 1), (True, 0)])
def test_attended_only_a_bot_that_came_by_itself_and_fills_the_lobby_starts_it(launched, matches):
    host = Host(PAIR, attended=True)
    host.lobby.add(Person("me"))
    launch = SimpleNamespace(id=1, contestant=Contestant("a", "a", "bot"), settings=host.game.settings)
    client = host.connect(launch=launch if launched else None).say("join a")
    if launched:
        host.lobby.add(client.bot, chosen=True)
    host.clock.run(11)
    assert (len(host.started), client.take()[:3]) == (matches, ["idle", "joined 1", "joining 2/2"])


def test_attended_a_person_who_fills_the_lobby_does_not_start_it():
    host = Host(PAIR, attended=True)
    client = host.connect().say("join a")
    host.clock.run()
    host.lobby.add(Person("me"))
    host.clock.run(11)
    assert (client.take()[-1], host.started) == ("joining 2/2", [])


@pytest.mark.parametrize(
    ("dialect", "rows", "ending"),
    [
        ("spec", "0 1", ["died 1", "over", "idle"]),
        ("spec", "0#1", ["died 0", "over 1", "idle"]),
        ("spec", "0", ["died 0", "over", "idle"]),
        ("original", "0 1", ["died 1", "over -2"]),
        ("original", "0", ["died 0", "over"]),
    ],
)
def test_endings(dialect, rows, ending):
    host, (client, *_) = playing(level_of(rows, start={"lives": 1}), dialect=dialect)
    client.say("drop")
    for _ in range(90):
        host.tick()
    assert client.take()[-len(ending) :] == ending
    assert "joined 0" in client.say("join again").take()


def test_lobby_commands_are_ignored_in_play():
    host, (client, _) = playing()
    host.tick()
    client.take()
    assert client.say("names", "update", "join x").take() == []


def test_only_done_with_the_latest_number_answers_a_tick():
    host, (client, _) = playing(wait_tick_done=True)
    host.tick()
    bot = host.started[0].match.players[0]
    client.say("done 1", "move E")
    assert bot.owes_answer
    client.say("done 0")
    assert not bot.owes_answer
