"""Screens: who may do what, and what they are told."""

import sys
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import link
from arena.store.paths import LEVELS
from tests.support.host import SECRET, Screen, eventually

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")


def join_code(organiser):
    return organiser.next("Overview")["network"]["join_code"]


def names(lobby):
    return [player["name"] for player in lobby["players"]]


def phase(wanted):
    return lambda match: match["phase"] == wanted


def start_orbit(organiser):
    organiser.tell("AddHouseBot", game="orbit")
    organiser.tell("Start", game="orbit")
    match = organiser.match("orbit", phase("playing"))["id"]
    organiser.tell("Watch", matches=[match])
    return match


def test_only_the_secret_gives_orders_and_only_the_code_a_seat(serve):
    host = serve()
    code = join_code(host.organiser())
    watcher, guest = host.screen(secret="wrong"), host.screen(code=f" {code.lower()} ")
    assert [watcher.welcome["role"], guest.welcome["role"]] == ["watcher", "guest"]
    overview = guest.next("Overview")
    assert code not in str(overview)
    for screen in (watcher, guest):
        screen.tell("Start", game="orbit")
        assert screen.next("Notice")["text"] == "Only the host can do that."
    watcher.tell("Sit", game="orbit", slot=0, name="x")
    assert "join code" in watcher.next("Notice")["text"]


def test_all_that_a_guest_can_send_is_about_itself():
    open_to_guests = {kind.__name__ for kind in get_args(link.ToHost) if not issubclass(kind, link.Order)}
    assert open_to_guests == {
        "Hello",
        "Watch",
        "Sit",
        "Stand",
        "Hold",
        "Ready",
        "SetReady",
        "JoinParty",
        "LeaveParty",
        "Vote",
    }


def test_wrong_codes_shut_out_even_the_right_one_for_a_while(serve):
    host = serve()
    code = join_code(host.organiser())
    for _ in range(5):
        assert "not the join code" in host.screen(code="XXXXXX").next("Notice")["text"]
    screen = host.screen(code=code)
    assert screen.welcome["role"] == "watcher"
    assert "Too many wrong codes" in screen.next("Notice")["text"]


@linux_only
def test_a_seat_is_resumed_with_its_ticket_and_only_from_its_address(serve):
    host = serve()
    organiser = host.organiser()
    guest = host.screen(code=join_code(organiser), source="127.0.0.2")
    guest.tell("Sit", game="orbit", slot=0, name="<b>x</b>")
    start = organiser.lobby("orbit", lambda lobby: names(lobby) == ["<b>x</b>"])["players"][0]
    guest.close()
    organiser.lobby("orbit", lambda lobby: not lobby["players"][0]["present"])
    assert host.screen(ticket=guest.welcome["ticket"], source="127.0.0.3").welcome["role"] == "watcher"
    back = host.screen(ticket=guest.welcome["ticket"], source="127.0.0.2")
    assert back.welcome["screen"] == guest.welcome["screen"]
    assert organiser.lobby("orbit", lambda lobby: lobby["players"][0]["present"])["players"] == [start]


@linux_only
def test_the_organiser_can_kick_ban_and_lock(serve):
    host = serve()
    organiser = host.organiser()
    kicked, banned = host.tcp(54321, source="127.0.0.2"), host.tcp(54321, source="127.0.0.3")
    for player in organiser.lobby("orbit", lambda lobby: len(lobby["players"]) == 2)["players"]:
        organiser.tell("Remove", player=player["id"], ban=player["address"] == "127.0.0.3")
    for client in (kicked, banned):
        with pytest.raises((EOFError, ConnectionError)):
            client.line()
    host.tcp(6969, source="127.0.0.3")
    host.logged("the organiser has banned this address")
    host.tcp(54321, source="127.0.0.2")
    organiser.lobby("orbit", lambda lobby: names(lobby) == ["127.0.0.2"])
    organiser.tell("Lock", game="orbit", locked=True)
    organiser.lobby("orbit", lambda lobby: lobby["locked"])
    host.tcp(54321)
    host.logged("the organiser has locked this lobby")


def test_pause_step_restart_and_stop(serve):
    host = serve()
    organiser, bot = host.organiser(), host.tcp(54321)
    organiser.lobby("orbit", names)
    match = start_orbit(organiser)
    first_state = bot.line()
    organiser.tell("Pause", match=match, paused=True)
    organiser.match("orbit", phase("paused"))
    organiser.tell("Watch", matches=[match])
    organiser.next("Opening")
    held_at = organiser.next("Frame")["tick"]
    for step in (1, 2):
        organiser.tell("Step", match=match)
        assert organiser.next("Frame")["tick"] == held_at + step

    organiser.tell("Restart", match=match)
    eventually(lambda: "endofround" in bot.line())
    assert bot.line() == first_state
    organiser.tell("Stop", match=organiser.match("orbit", phase("playing"))["id"])
    assert names(organiser.lobby("orbit", names)) == ["127.0.0.1", "Bolt"]
    assert eventually(lambda: not list((host.folder / "data" / "replays").glob("*")))


def test_a_finished_match_has_a_podium_and_its_players_wait_to_play_again(serve):
    organiser = serve("--speed", "200", "--set", "orbit.rounds=1").organiser()
    organiser.tell("AddHouseBot", game="orbit", skill="easy")
    start_orbit(organiser)
    overview = organiser.next("Overview", lambda overview: overview["matches"][0]["phase"] == "finished")
    msgspec.convert(overview, link.Overview)
    assert [placing["rank"] for placing in overview["matches"][0]["podium"]] == [1, 2]
    assert [names(lobby) for lobby in overview["lobbies"] if lobby["players"]] == [["Pip", "Bolt"]]


def test_a_users_level_is_listed_reloaded_and_explained(serve):
    host = serve()
    organiser = host.organiser()
    organiser.tell("Watch", preview="orbit")
    mine = host.folder / "data" / "levels" / "orbit" / "mine.toml"
    mine.parent.mkdir(parents=True)

    def save(text, wanted):
        mine.write_text(text, encoding="utf-8")
        organiser.lobby(
            "orbit", lambda lobby: any(each["name"] == "mine" and wanted(each) for each in lobby["levels"])
        )

    save((LEVELS / "orbit" / "classic.toml").read_text(encoding="utf-8"), lambda level: not level["problem"])
    organiser.tell("ChooseLevel", game="orbit", level="mine")
    organiser.lobby("orbit", lambda lobby: lobby["level"] == "mine")
    save('version = 1\ntitle = "Second"', lambda level: level["title"] == "Second")
    save("version = 1\ntitle = 5", lambda level: "mine.toml: title: expected text" in level["problem"])
    assert str(host.folder) not in str(host.screen().next("Overview"))


def test_a_bots_sketch_is_drawn_within_its_budget(serve):
    host = serve("--set", "orbit.start_at=1")
    bot, screen = host.tcp(54321), host.screen()
    screen.tell("Watch", matches=[screen.match("orbit")["id"]])
    bot.json()
    bot.send({"draw": [{"text": [0.1, 0.2, "<i>aim</i>"]}, {"line": [0, 0, 1, 1], "colour": "#123456"}]})
    *_, text, line = screen.next("Frame", lambda frame: "aim" in str(frame))["scene"]["shapes"]
    assert (text["text"], text["x"], line["points"], line["paint"]) == (
        "<i>aim</i>",
        0.1,
        [[0, 0], [1, 1]],
        "#123456",
    )
    bot.send({"draw": [{"circle": [0, 0, 1]}] * 65})
    host.logged("a drawing is ignored: Expected `array` of length <= 64")


VALUES = st.sampled_from(
    [0, 1, -1, 2**70, 0.5, True, None, "", "orbit", "hard", "\0", "../x", "x" * 500, [], [1], ["up"], {}]
)


def test_no_message_of_the_organisers_breaks_the_host(serve):
    host = serve()
    organiser = Screen(8080 + host.offset, secret=SECRET)
    kinds = [kind for kind in get_args(link.ToHost) if kind not in (link.OpenLan, link.Hello)]

    @given(st.data())
    def send_some(data):
        for kind in kinds:
            organiser.tell(kind.__name__, **{field: data.draw(VALUES) for field in kind.__struct_fields__})
        organiser.tell("Hello")
        organiser.next("Welcome")

    send_some()
    organiser.close()
