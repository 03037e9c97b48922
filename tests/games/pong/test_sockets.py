"""Bots on a real host."""

import signal
import sys
import time
from itertools import pairwise
from urllib.parse import urlsplit

import pytest

from arena.games.pong.reception.reception import MAX_MATCHES
from tests.games.pong.support import Client
from tests.support.host import eventually, serving

# A game that lasts for as long as a test needs it.
LONG_GAME = """
version = 1
title = "Long"
points = 21
minutes = 30
[missiles]
every_seconds = 1
"""


@pytest.fixture(scope="module")
def lockstep(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("pong"), "--lockstep", "--deadline", "0", "--seed", "1")


@pytest.fixture
def long_games(serve, tmp_path):
    (tmp_path / "long.toml").write_text(LONG_GAME, encoding="utf-8")
    return lambda *options: serve("--set", f"pong.level={tmp_path / 'long.toml'}", *options)


def duel(host, one, other):
    bots = Client(host, one, other), Client(host, other, one)
    assert [bot.next("gameStarted") for bot in bots] == [[one, other], [other, one]]
    return bots


def test_join_brings_practice_games_one_after_another(lockstep):
    name = 'A "long" naïve name, of more than 24 characters'
    before = time.time()
    bot = Client(lockstep, name)
    for _ in range(2):
        assert bot.next("gameStarted") == [name, "house:medium"]
        assert bot.until("gameIsOver", answer=0) in (name, "house:medium")
    bot.lines.close()
    times = [message["data"]["time"] for message in bot.heard if message["msgType"] == "gameIsOn"]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert times[0] >= int(before * 1000)
    assert min(gaps) > 0 and gaps.count(60) >= len(gaps) - 1


def test_joined_has_the_address_of_a_page(lockstep):
    bot = Client(lockstep, "watched", "nobody")
    url = urlsplit(bot.url)
    assert url.port == 8080 + lockstep.offset
    assert lockstep.http(8080, "GET", f"{url.path}?{url.query}")[0] == 200


def test_a_duel_pairs_matching_requests_and_each_sees_itself_on_the_left(lockstep):
    Client(lockstep, "gatecrasher", "ann")
    ann, bob = duel(lockstep, "ann", "bob")
    for _ in range(3):
        hers, his = ann.next("gameIsOn"), bob.next("gameIsOn")
        ann.say("changeDir", 9)
        bob.say("changeDir", -0.5)
    assert hers["left"] == his["right"] == {"y": 252, "playerName": "ann"}
    assert hers["right"] == his["left"] == {"y": 234, "playerName": "bob"}
    assert hers["ball"]["pos"]["x"] == pytest.approx(640 - his["ball"]["pos"]["x"])
    assert hers["time"] == his["time"]
    ann.lines.close()
    bob.lines.close()


def test_a_duel_may_name_a_house_bot(lockstep):
    bot = Client(lockstep, "brave", "house:hard")
    assert bot.next("gameStarted") == ["brave", "house:hard"]
    bot.lines.close()


def test_a_partner_who_drops_out_loses_and_is_waited_for(lockstep):
    cat, dan = duel(lockstep, "cat", "dan")
    dan.lines.close()
    assert cat.until("gameIsOver", answer=0) == "cat"
    dan = Client(lockstep, "dan", "cat")
    assert cat.next("gameStarted") == ["cat", "dan"]
    dan.lines.close()
    cat.lines.close()


def test_ignored_lines_and_refusals_are_explained_in_the_log_and_not_on_the_wire(lockstep):
    Client(lockstep).lines.close()
    for line, explanation in [
        ('{"msgType":"FIRE"}', "unknown msgType FIRE"),
        ('{"msgType":"changeDir","data":1}', "send join or requestDuel first"),
    ]:
        Client(lockstep).lines.send(line)
        lockstep.logged(explanation)
    bot = Client(lockstep)
    bot.say("join", "{x}")
    assert bot.until_closed() == []
    lockstep.logged("may not contain { or }")


def test_missiles_are_announced_to_both_each_in_its_own_view(long_games):
    bots = ann, bob = duel(long_games("--lockstep", "--deadline", "0"), "ann", "bob")
    ready, launched, launches = {}, {}, 1
    while len(launched) < 2:
        for bot in bots:
            while (message := bot.hear())[0] != "gameIsOn":
                {"missileReady": ready, "missileLaunched": launched}[message[0]][bot] = message[1]
            if bot is bob and bob in ready and launches:
                launches -= 1
                bob.say("launchMissile")
            bot.say("changeDir", 0)
    assert ready[ann].isdigit()
    common = {"code": "bob_1", "launchTime": int(ready[bob]) + 20}
    assert launched[bob] == {**common, "pos": {"x": 10, "y": 265}, "speed": {"x": 8, "y": 0}}
    assert launched[ann] == {**common, "pos": {"x": 630, "y": 265}, "speed": {"x": -8, "y": 0}}


def test_a_flood_is_kicked_and_loses(long_games):
    ann, bob = duel(long_games(), "ann", "bob")
    ann.lines.send("\n".join(['{"msgType":"changeDir","data":0}'] * 26))
    assert ann.until_closed()[-1] == {"msgType": "gameIsOver", "data": "bob"}
    assert bob.until("gameIsOver") == "bob"


def test_pass_is_free_of_the_limit(long_games):
    host = long_games()
    bot = Client(host, "ann")
    bot.until("gameIsOn")
    bot.lines.send("\n".join(['{"msgType":"pass"}'] * 60 + ['{"msgType":"marker"}']))
    host.logged("marker")
    assert "limit" not in host.log


def test_pass_answers_a_state_and_leaves_the_paddle_moving(long_games):
    bot = Client(long_games("--lockstep", "--deadline", "0"), "ann")
    heights = []
    for answer in (("changeDir", 1), ("pass",), ("pass",)):
        heights.append(bot.until("gameIsOn")["left"]["y"])
        bot.say(*answer)
    assert heights == [240, 246, 252]


def test_a_pause_counts_against_nobody_and_a_stop_or_restart_ends_the_game_on_the_wire(long_games):
    host = long_games()
    organiser, bot = host.organiser(), Client(host, "ann")
    bot.until("gameIsOn")
    match = organiser.match("pong")["id"]
    organiser.tell("Pause", match=match, paused=True)
    organiser.match("pong", lambda it: it["phase"] == "paused")
    bot.lines.send("\n".join(['{"msgType":"changeDir","data":0.1}'] * 60 + ['{"msgType":"marker"}']))
    host.logged("marker")
    organiser.tell("Pause", match=match, paused=False)
    eventually(lambda: bot.until("gameIsOn")["left"]["y"] > 240)
    times = [message["data"]["time"] for message in bot.heard if message["msgType"] == "gameIsOn"]
    assert {later - earlier for earlier, later in pairwise(times)} <= {60}

    organiser.tell("Restart", match=match)
    assert bot.until("gameIsOver") == ""
    assert bot.next("gameStarted") == ["ann", "house:medium"]
    organiser.tell("Stop", match=organiser.match("pong", lambda it: it["id"] > match)["id"])
    assert bot.until("gameIsOver") == ""
    # It rests, and so is free at once for a person who sits down.
    organiser.tell("Sit", game="pong", slot=0, name="{Pat}")
    organiser.lobby("pong", lambda it: [player["name"] for player in it["players"]] == ["{Pat}", "ann"])
    organiser.tell("Start", game="pong")
    assert bot.next("gameStarted") == ["ann", "(Pat)"]


def test_join_faces_a_waiting_person_unless_the_lobby_is_locked_or_full(long_games):
    host = long_games()
    organiser = host.organiser()
    organiser.tell("Sit", game="pong", slot=0, name="Pat")
    organiser.tell("AddHouseBot", game="pong", stand_in=True)
    organiser.tell("Lock", game="pong", locked=True)
    organiser.lobby("pong", lambda it: it["locked"])
    assert Client(host, "early", "house:easy").next("gameStarted") == ["early", "house:easy"]
    assert Client(host, "locked out").next("gameStarted") == ["locked out", "house:medium"]
    organiser.tell("Lock", game="pong", locked=False)
    organiser.lobby("pong", lambda it: not it["locked"])
    bot = Client(host, "ann")
    assert Client(host, "late").next("gameStarted") == ["late", "house:medium"]

    organiser.tell("Start", game="pong")
    organiser.tell("SetReady", slot=0)
    assert bot.next("gameStarted") == ["ann", "Pat"]
    organiser.tell("Hold", slot=0, buttons=["up"])
    bot.say("changeDir", 1)
    eventually(lambda: (state := bot.until("gameIsOn"))["left"]["y"] > 240 > state["right"]["y"])


def test_a_duel_waits_for_the_person_that_it_names_and_frees_the_seat_if_they_go(serve):
    host = serve()
    organiser, bot = host.organiser(), Client(host, "ann", "Pat")
    organiser.tell("Sit", game="pong", slot=0, name="Pat")
    organiser.lobby("pong", lambda it: [player["name"] for player in it["players"]] == ["Pat", "ann"])
    organiser.tell("Stand", slot=0)
    organiser.lobby("pong", lambda it: not it["players"])
    assert [message["msgType"] for message in bot.heard] == ["joined"]


def test_without_an_organiser_a_bot_takes_the_other_seat_and_plays_the_guest_who_is_ready(serve):
    host = serve()
    organiser = host.organiser()
    guest = host.screen(code=organiser.next("Overview")["network"]["join_code"])
    organiser.close()
    guest.tell("Sit", game="pong", slot=0, name="Pat")
    guest.lobby("pong", lambda it: it["players"])
    bot = Client(host, "ann")
    guest.lobby("pong", lambda it: len(it["players"]) == 2 and it["starts_on_ready"])
    guest.tell("SetReady", slot=0)
    guest.match("pong")
    guest.tell("SetReady", slot=0)
    assert bot.next("gameStarted") == ["ann", "Pat"]


def test_past_the_most_games_a_bot_waits_for_one_to_end(long_games):
    host = long_games("--speed", "0.01")
    playing = [Client(host, f"bot{number}") for number in range(MAX_MATCHES)]
    late = Client(host, "late")
    host.logged(f"late waits its turn, as {MAX_MATCHES} games are in play")
    assert ": late, house" not in host.log
    playing[0].lines.close()
    assert late.next("gameStarted") == ["late", "house:medium"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_host_that_is_stopped_for_a_while_puts_nobody_over_the_limit(long_games):
    host = long_games()
    bot = Client(host, "ann")
    bot.until("gameIsOn")
    for beat in range(45):
        if beat in (10, 24):
            host.process.send_signal(signal.SIGSTOP if beat == 10 else signal.SIGCONT)
        bot.say("changeDir", 0.123456789)
        time.sleep(0.11)
    bot.say("marker")
    eventually(lambda: "marker" in host.log or "limit" in host.log)
    assert "limit" not in host.log
