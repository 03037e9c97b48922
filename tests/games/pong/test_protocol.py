import json
from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.engine.match import Match
from arena.engine.players import HouseBot
from arena.engine.wire import Malformed
from arena.games.pong import GAME
from arena.games.pong.protocol import Join, Narrator, opponent_name, read
from arena.games.pong.reception.session import PongSession
from arena.games.pong.state import Launch, Steer
from tests.games.pong.support import world_with
from tests.support.play import setup_for
from tests.support.socketless import Host

STEER = b'{"msgType":"changeDir","data":0}\n'


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ('{"msgType":"join","data":" Björn "}', Join(" Björn ")),
        ('{"msgType":"requestDuel","data":["a","b"]}', Join("a", "b")),
        (' { "data" : -1 , "more": 0, "msgType" : "changeDir" } ', Steer(-1.0)),
        ('{"msgType":"changeDir","data":2.5E-1}', Steer(0.25)),
        ('{"msgType":"changeDir","data":-7.5}', Steer(-1.0)),
        ('{"msgType":"changeDir","data":1' + "0" * 400 + "}", Steer(1.0)),
        ('{"msgType":"launchMissile"}', Launch()),
        ('{"msgType":"launchMissile","data":1348852336788}', Launch()),
    ],
    ids=repr,
)
def test_a_line_means(line, meaning):
    assert read(line.encode()) == meaning


@pytest.mark.parametrize(
    "data",
    ["NaN", "Infinity", "1e999", "true", "null", '"1"', "[1]", "9" * 5000, "[" * 4000],
    ids=lambda it: it[:9],
)
def test_a_direction_that_is_no_finite_number_is_ignored(data):
    with pytest.raises(Malformed):
        read(f'{{"msgType":"changeDir","data":{data}}}'.encode())


@pytest.mark.parametrize("name", ["", " \t", "a{", "}", "x" * 101, 7, None, ["a"]])
def test_a_name_that_cannot_play_is_refused(name):
    with pytest.raises(Refusal):
        read(json.dumps({"msgType": "join", "data": name}).encode())


@pytest.mark.parametrize(("name", "told"), [("{x}\u2028\n", "(x)"), ("me", "me-2"), ("Åsa", "Åsa")])
def test_an_opponents_name_breaks_no_wire_and_differs_from_the_bots_own(name, told):
    assert opponent_name(name, "me") == told


def test_a_classic_state_has_the_originals_bytes_and_shows_the_seat_on_the_left():
    world = world_with(ball=(100.0, 82.5, 3, 0), paddles=[1e-12, 310.0])
    assert Narrator(world.level, 1, ("me", "you"), 1000).state(world.snapshot()) == (
        b'{"msgType":"gameIsOn","data":{"time":1000,"left":{"y":310.0,"playerName":"me"},'
        b'"right":{"y":0.0,"playerName":"you"},"ball":{"pos":{"x":540.0,"y":82.5}},"conf":{"maxWidth":640,'
        b'"maxHeight":480,"paddleHeight":50,"paddleWidth":10,"ballRadius":5,"tickInterval":30}}}\n'
    )


class Client:
    """A client that is given a game as soon as it joins."""

    def __init__(self, **settings):
        self.notes, self.sent, self.gone = [], [], []
        self.setup = setup_for("pong", **settings)
        peer = SimpleNamespace(note=self.notes.append, send=self.sent.append, now=lambda: 0)
        self.session = PongSession(peer, self.seat, self.gone.append)

    def seat(self, bot):
        self.bot, self.match = bot, Match(GAME, self.setup, [bot, HouseBot("easy")])
        bot.begin(self.match, 0)

    def join(self):
        self.session.received(b'{"msgType":"join","data":"me"}\n')
        return self


def test_input_may_be_split_at_any_byte():
    stream = '{"msgType":"join","data":"Björn"}\r\n\n{"msgType":"changeDir","data":-0.5}\n'.encode()
    halves = [(stream[:cut], stream[cut:]) for cut in range(len(stream))]
    for pieces in [*halves, [bytes([byte]) for byte in stream]]:
        client = Client()
        for piece in pieces:
            client.session.received(piece)
        assert (client.bot.name, client.bot.commands(client.match), client.notes) == (
            "Björn",
            (Steer(-0.5),),
            [],
        )


JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists)
KINDS = st.sampled_from(["join", "requestDuel", "changeDir", "launchMissile"]) | JSON
LINES = st.binary() | st.builds(
    lambda kind, data: json.dumps({"msgType": kind, "data": data}).encode(), KINDS, JSON
)


@given(st.lists(LINES, max_size=8))
def test_no_input_raises_or_steers_past_full_speed(lines):
    client = Client().join()
    with suppress(Refusal):
        client.session.received(b"\n".join(lines) + b"\n")
    assert all(-1 <= command.direction <= 1 for command in client.bot.commands(client.match))


@pytest.mark.parametrize(("settings", "most"), [({}, 25), ({"grace": 1}, 21)])
def test_past_twenty_messages_comes_a_warning_and_past_the_grace_a_loss(settings, most):
    client = Client(**settings).join()
    client.session.received(STEER * 20)
    assert not client.notes
    client.session.received(STEER * (most - 20))
    assert "over the limit" in client.notes[0]
    with pytest.raises(Refusal, match=f"{most + 1} messages"):
        client.session.received(STEER)
    assert client.sent[-1].endswith(b'{"msgType":"gameIsOver","data":"house:easy"}\n')
    assert client.gone == [client.bot]


@pytest.mark.parametrize(("steps", "warnings"), [(99, 1), (100, 0)])
def test_the_limit_counts_two_seconds_of_game_time(steps, warnings):
    client = Client().join()
    client.session.received(STEER * 20)
    for _ in range(steps):
        client.match.step()
    client.session.received(STEER)
    assert len(client.notes) == warnings


def test_the_inspectors_rate_is_what_the_limit_counts():
    client = Client().join()
    client.session.received(STEER * 20 + b'{"msgType":"pass"}\n{"draw":[]}\n')
    assert client.bot.counted_rate == GAME.messages_a_second
    client.session.received(STEER)
    assert client.bot.counted_rate == 10.5
    client.bot.end(client.match, winner=0)
    assert client.bot.counted_rate == 0


def test_a_drawing_is_no_command_and_does_not_count():
    client = Client().join()
    client.session.received(b'{"draw":[]}\n' * 30)
    assert (client.notes, client.gone, client.bot.commands(client.match)) == ([], [], ())


def test_an_entered_bot_leaves_its_practice_and_waits_until_it_is_let_go():
    host = Host("pong")
    peer = host.connect().say('{"msgType":"join","data":"me"}')
    host.clock.run(0.01)
    host.game.reserve({peer.bot.contestant.id})
    host.clock.run(60)
    assert [json.loads(line)["msgType"] for line in peer.take()] == ["joined", "gameStarted", "gameIsOver"]
    assert not host.lobby.everyone
    host.game.reserve(set())
    host.clock.run(0.01)
    assert json.loads(peer.take()[0])["msgType"] == "gameStarted"


def test_a_client_that_talks_and_never_joins_is_sent_away():
    with pytest.raises(Refusal, match="without joining"):
        Client().session.received(STEER * 101)
