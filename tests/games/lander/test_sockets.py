"""The protocol, through a real host."""

import json
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.host import PATIENCE, Host, eventually

PORT = 4711
NOTHING = {"commands": []}
needs_second_address = pytest.mark.skipif(sys.platform == "darwin", reason="only 127.0.0.1 is loopback there")


class Airfield:
    """A lockstep host, which waits for ever for answers, and an organiser that stops what a test began."""

    def __init__(self, host):
        self.host, self.organiser, self.clients = host, host.organiser(), []

    def connect(self, **options):
        self.clients.append(self.host.websocket(PORT, "/any/path", **options))
        return self.clients[-1]

    def pilot(self, name, client=None):
        client = client or self.connect()
        client.send({"player": name})
        self.organiser.lobby("lander", lambda lobby: name[:24] in [each["name"] for each in lobby["players"]])
        return client

    def viewer(self):
        """Its own naming shows that its subscription has been read."""
        client = self.connect()
        client.send({"viewer": True})
        client.send({"player": "Viewer"})
        client.json()
        return client

    def get(self, path, **options):
        return self.host.http(PORT, "GET", path, **options)

    def start(self, *clients, seed="hello1"):
        """Returns each client's first status."""
        assert self.get(f"/game/{seed}") == (200, b"")
        return [client.until(lambda message: "tick" in message) for client in clients]

    def match(self, phase="playing"):
        return self.organiser.match("lander", lambda match: match["phase"] == phase)

    def clear(self):
        for client in self.clients:
            client.close()
        self.clients = []

        def is_clear():
            screen = self.host.organiser()
            overview = screen.next("Overview")
            screen.close()
            [lobby] = [each for each in overview["lobbies"] if each["game"] == "lander"]
            running = [
                match for match in overview["matches"] if match["phase"] not in ("finished", "stopped")
            ]
            for match in running:
                self.organiser.tell("Stop", match=match["id"])
            return not running and not lobby["players"]

        eventually(is_clear)
        self.organiser.tell("ChooseLevel", game="lander", level="classic")
        self.organiser.tell("Lock", game="lander", locked=False)
        self.organiser.close()
        self.organiser = self.host.organiser()


@pytest.fixture(scope="module")
def airfield(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("lander"), "--lockstep", "--deadline", "0")
    yield Airfield(host)
    host.stop()
    assert "Traceback" not in host.log


@pytest.fixture
def field(airfield):
    yield airfield
    airfield.clear()


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda message: False)
    return closed.value.rcvd.code


def answer(client, *commands):
    client.send({"commands": commands})
    return client.json()


def fall(*clients):
    """Answer with nothing until the game is over."""
    while True:
        for client in clients:
            client.send(NOTHING)
        messages = [client.json() for client in clients]
        if "game" in messages[0]:
            return messages[0]


def test_a_game_from_level_to_points_and_the_next_game(field):
    bot = field.pilot("Slim-Shady")
    assert field.get("/game/hello1") == (200, b"")
    assert bot.socket.recv(PATIENCE).encode() == field.get("/level/hello1")[1]
    assert (
        bot.socket.recv(PATIENCE)
        == '{"game":"start","players":[{"player":"Slim-Shady","color":"rgb(255,114,102)"}]}'
    )
    assert bot.socket.recv(PATIENCE).endswith(
        '"tick":0,"rotation":"off","rotationSpeed":0,"engine":"off","fuel":1000,'
        '"crashed":false,"landed":false,"touchdown":false}'
    )
    assert field.get("/game/other")[0] == 409
    assert fall(bot) == {"game": "over", "points": [{"name": "Slim-Shady", "points": 275}]}
    bot.send({"commands": [{"engine": "full"}]})
    field.host.logged("commands count only from the level message")
    assert field.start(bot)[0]["engine"] == "off"


def test_the_answer_to_a_games_last_status_draws_no_complaint(field):
    bot, complaints = field.pilot("prompt"), field.host.log.count("commands count only")
    [message] = field.start(bot)
    while "tick" in message:
        bot.send({"commands": [{"engine": "off"}]})
        message = bot.json()
    bot.send("the end")
    eventually(lambda: "(prompt): " in field.host.log)
    assert field.host.log.count("commands count only") == complaints


def test_commands_apply_at_their_ticks_and_bad_ones_are_logged(field):
    bot = field.pilot("a")
    field.start(bot)
    bot.send("not JSON")
    commands = [
        {"engine": "off", "tick": 3.5},
        {"engine": "full", "rotation": "cw"},
        {"rotation": "sideways"},
    ]
    commands += [
        {"engine": "half", "tick": 2},
        {"rotation": "ccw", "tick": 3},
        {"rotation": "off", "tick": 4},
    ]
    bot.send(json.dumps({"token": "x", "commands": commands}).encode())
    statuses = [bot.json(), answer(bot), answer(bot), answer(bot)]
    assert [(each["tick"], each["engine"], each["rotation"]) for each in statuses] == [
        (1, "full", "cw"),
        (2, "half", "cw"),
        (3, "half", "ccw"),
        (4, "off", "off"),
    ]
    field.host.logged("unknown rotation 'sideways'")


def test_a_message_may_come_a_byte_at_a_time(field):
    bot = field.pilot("a")
    field.start(bot)
    bot.socket.send(list('{"commands":[{"engine":"full"}]}'))
    assert bot.json()["engine"] == "full"


def test_commands_count_from_the_level_message(field):
    bot = field.pilot("a")
    field.organiser.tell("Sit", game="lander", slot=0, name='Zoë "<b>"')
    field.organiser.tell("Start", game="lander")
    assert "terrain" in bot.json()
    bot.send({"commands": [{"engine": "full", "tick": tick} for tick in range(1000)]})
    assert [each["player"] for each in bot.json()["players"]] == ["a", 'Zoë "<b>"']
    assert "full" in (bot.json()["engine"], answer(bot)["engine"])
    field.organiser.tell("Stand", slot=0)


def test_players_are_enrolled_in_the_order_that_they_connected(field):
    first, onlooker = field.connect(), field.connect()
    second = field.pilot("second")
    field.pilot("old-name", first)
    field.pilot("a-name-that-is-longer-than-screens-show", first)
    names = [status["player"] for status in field.start(first, second)]
    assert names == ["a-name-that-is-longer-than-screens-show", "second"]
    over = fall(first, second)
    assert "terrain" in onlooker.json()
    assert [each["player"] for each in onlooker.json()["players"]] == names
    assert onlooker.json() == over
    assert [each["name"] for each in over["points"]] == names


def test_a_name_changed_in_mid_game_may_be_changed_back_and_counts_from_the_next(field):
    bot = field.pilot("first")
    field.start(bot)
    for name in ("second", "first", "third"):
        bot.send({"player": name})
    assert answer(bot)["player"] == "first"
    assert fall(bot)["points"][0]["name"] == "first"
    assert field.start(bot)[0]["player"] == "third"


@pytest.mark.parametrize(
    ("path", "seed"), [("a+b%2F%3F?query", "a+b/?"), ("%F0%9F%9A%80/", "🚀"), ("%2525", "%25"), ("..", "..")]
)
def test_a_seed_is_decoded_once(airfield, path, seed):
    assert json.loads(airfield.get(f"/level/{path}")[1])["seed"] == seed


def test_a_level_request_follows_the_lobbys_level(field):
    assert "party" not in json.loads(field.get("/level/1")[1])
    field.organiser.tell("ChooseLevel", game="lander", level="gale")
    eventually(lambda: "party" in json.loads(field.get("/level/1")[1]))


def test_viewers_get_names_and_every_status(field):
    viewer, other = field.viewer(), field.connect()
    other.send({"viewer": True})
    field.pilot("leaver").close()
    assert [viewer.json(), viewer.json()] == [{"players": ["Viewer", "leaver"]}, {"players": ["Viewer"]}]
    bot = field.pilot("a", other)
    statuses = field.start(viewer, bot)
    assert viewer.json() == bot.json() == {"landers": statuses}


def test_a_game_without_players_ends_at_once(field):
    onlooker = field.connect()
    assert field.get("/game/two%20words")[0] == 200
    assert onlooker.json()["seed"] == "two words"
    assert [onlooker.json(), onlooker.json()] == [
        {"game": "start", "players": []},
        {"game": "over", "points": []},
    ]


def test_an_invalid_name_closes_with_1009_and_a_taken_one_with_1008(field):
    owner, invalid, thief = field.pilot("mine"), field.connect(), field.connect()
    invalid.send({"player": "no spaces"})
    thief.send({"player": "mine"})
    assert (close_code(invalid), close_code(thief)) == (1009, 1008)
    owner.send({"player": "mine"})
    assert close_code(owner) == 1008


def test_a_locked_lobby_refuses_a_name(field):
    field.organiser.tell("Lock", game="lander", locked=True)
    field.organiser.lobby("lander", lambda lobby: lobby["locked"])
    late = field.connect()
    late.send({"player": "late"})
    assert close_code(late) == 1008


def test_any_origin_is_welcome_and_the_first_subprotocol_is_echoed(field):
    assert field.connect(origin="null", subprotocols=["one", "two"]).socket.subprotocol == "one"


@needs_second_address
def test_a_lander_flies_on_and_is_resumed_from_its_own_address_alone(field):
    dropper, stayer = field.pilot("dropper"), field.pilot("stayer")
    field.start(dropper, stayer)
    dropper.send({"commands": [{"engine": "half", "tick": 2}]})
    dropper.close()
    field.organiser.match(
        "lander", lambda match: not match["players"][0]["present"] and match["phase"] == "playing"
    )
    assert answer(stayer)["tick"] == 1
    thief = field.connect(source="127.0.0.2")
    thief.send({"player": "dropper"})
    assert close_code(thief) == 1008
    back = field.connect()
    back.send({"player": "dropper"})
    field.organiser.match(
        "lander", lambda match: match["players"][0]["present"] and match["phase"] == "playing"
    )
    back.send(NOTHING)
    stayer.send(NOTHING)
    assert back.json()["engine"] == "half"
    field.organiser.tell("Inspect")
    bots = field.organiser.next("Inspection")["bots"]
    assert {bot["name"] for bot in bots if bot["state"] == "playing"} == {"dropper", "stayer"}


def test_a_pause_loses_no_tick_or_command_and_a_restart_ends_the_game_first(field):
    bot = field.pilot("a")
    field.start(bot)
    match = field.match()["id"]
    field.organiser.tell("Pause", match=match, paused=True)
    field.match("paused")
    bot.send({"commands": [{"engine": "full"}]})
    field.organiser.tell("Pause", match=match, paused=False)
    status = bot.json()
    assert (status["tick"], status["engine"]) == (1, "full")
    field.organiser.tell("Restart", match=match)
    assert bot.json() == {"game": "over", "points": [{"name": "a", "points": 0}]}
    assert bot.json()["seed"] == "hello1"
    status = bot.until(lambda message: "tick" in message)
    assert (status["tick"], status["engine"]) == (0, "off")


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {}, 200),
        ("/game/", {}, 404),
        ("/level", {}, 404),
        ("/level/%E0%A4%A", {}, 400),
        ("/game/" + "x" * 257, {}, 400),
        ("/game/x", {"Origin": "http://elsewhere.example"}, 403),
        ("/level/x", {"Origin": "http://elsewhere.example"}, 200),
    ],
)
def test_http_statuses(airfield, path, headers, status):
    assert airfield.get(path, headers=headers)[0] == status


@pytest.mark.parametrize(
    ("level", "key"), [("gale", "wind"), ("ferry", "pad"), ("nitro", "cargo"), ("derby", "others")]
)
def test_a_party_level_adds_its_own_keys(field, level, key):
    field.organiser.tell("ChooseLevel", game="lander", level=level)
    bots = [field.pilot("a"), field.pilot("b")]
    field.get("/game/1")
    for bot in bots:
        message, _, status = bot.json(), bot.json(), bot.json()
        assert message["party"]["bullseye"] > 10
        assert status["position"]["x"] == message["startPosition"]["x"] + message["startVelocity"]["x"]
        assert list(status)[-2:] == ["touchdown", key]
