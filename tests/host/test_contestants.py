"""Who is playing, and whether it counts, on a real host and in every game."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pytest

from arena.games import NAMES, find_game
from arena.store.paths import ASSETS
from arena.store.starters import write_starter
from tests.games.boids.brains import BrainServer
from tests.lab.test_starters import short_game
from tests.league.test_tournaments import begin, house, news, over, played, rows
from tests.support.bots import answer_with
from tests.support.folders import arena, json_lines, orbit_bot
from tests.support.host import PATIENCE, eventually

QUICK = "--lockstep", "--deadline", str(PATIENCE)
ENTRIES = "SELECT purpose, name, rating IS NOT NULL FROM entries JOIN matches ON id = match ORDER BY id, seat"
# Put before a starter, whose first words, apart from HTTP requests, complete its joining.
CRASHES_AFTER_JOINING = """
import os, socket, time
_sendall = socket.socket.sendall
def sendall(self, data):
    _sendall(self, data)
    if not data.startswith((b"GET", b"POST", b'{"name"')):
        time.sleep(0.03)
        os._exit(1)
socket.socket.sendall = sendall
open("../launches", "a").write("x")
"""


def short_settings(game, folder):
    option, value = short_game(game, folder) or ("", "")
    return ("--set", f"{game}.level={value}" if option == "--level" else value) if option else ()


@pytest.fixture
def by_hand():
    """Runs a game's starter against a host, as its author would."""
    processes = []

    def run(host, game, name):
        port = find_game(game).ports[0].number + host.offset
        command = [sys.executable, ASSETS / "starters" / game / "bot.py", name, "127.0.0.1", str(port)]
        processes.append(subprocess.Popen(command, stdin=subprocess.DEVNULL))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.wait()


def candidates(organiser, count, name=""):
    def listed():
        organiser.tell("AskEntrants")
        found = [each for each in organiser.next("Entrants")["candidates"] if each["name"].startswith(name)]
        return len(found) == count and found

    return eventually(listed)


def ratings(organiser, game):
    organiser.tell("AskLeaderboard", game=game)
    return {row["name"]: (row["rating"], row["played"]) for row in organiser.next("Leaderboard")["ratings"]}


def roster(organiser):
    organiser.tell("AskRoster")
    return {each["name"]: each for each in organiser.next("Listing")["contestants"]}


def join_idly(host, game, name):
    """What to call to make it leave."""
    if game == "boids":
        brain = BrainServer()
        brain.register(host, name)
        return lambda: (host.http(2643, "DELETE", "/register", {"name": name}), brain.stop())
    client = host.websocket(4711) if game == "lander" else host.tcp(find_game(game).ports[0].number)
    words = {"pong": {"msgType": "join", "data": name}, "bomber": f"join {name}", "orbit": f"NAME {name}"}
    client.send(words.get(game, {"player": name}))
    return client.close


@pytest.mark.parametrize("game", NAMES)
def test_a_bot_under_a_house_bots_or_a_persons_name_is_another_contestant(serve, by_hand, tmp_path, game):
    host = serve(*QUICK, "--speed", "50", *short_settings(game, tmp_path))
    organiser = host.organiser()
    organiser.tell("Sit", game="orbit" if game == "lander" else "lander", slot=0, name="Pat")
    assert roster(organiser)["Pat"]["kind"] == "person"
    organiser.tell("ChooseLevel", game="bomber", level="quad")  # so that two do not start it
    for name in ("house:hard", "Pat"):
        by_hand(host, game, name)
    bots = *candidates(organiser, 1, "not house:hard"), *candidates(organiser, 1, "Pat-2")
    begin(organiser, game, {each["name"]: each["source"] for each in bots})
    over(organiser)
    assert set(ratings(organiser, game)) == {"not house:hard", "Pat-2"}


def test_a_pong_bots_practice_is_stored_and_not_rated_and_a_duel_is_both(serve):
    host = serve("--speed", "20")
    host.tcp(9090).send({"msgType": "join", "data": "idle"})
    assert host.screen().match("pong", lambda match: match["podium"])["remark"] == "Practice: not rated"
    for names in (["a", "b"], ["b", "a"]):
        host.tcp(9090).send({"msgType": "requestDuel", "data": names})
    eventually(lambda: ("casual", "a", 1) in rows(host.folder, ENTRIES))
    assert rows(host.folder, ENTRIES)[:2] == [("practice", "idle", 0), ("practice", "house:medium", 0)]
    assert set(ratings(host.organiser(), "pong")) == {"a", "b"}


def test_two_connected_bots_of_one_name_and_address_never_change_places(serve):
    host = serve()
    organiser = host.organiser()
    for count, move in enumerate(("PASS", "MINE"), 1):
        answer_with(host.tcp(54321), "twin", move)
        twins = candidates(organiser, count, "twin")
    sources = {each["name"]: each["source"] for each in twins}
    begin(organiser, "orbit", sources, games=10, settings=["orbit.rounds=1"])
    assert [(row["entrant"], row["points"]) for row in over(organiser)["standings"]] == [(0, 10), (1, 0)]
    assert list(ratings(organiser, "orbit")) == ["twin", "twin-2"]


@pytest.mark.parametrize("game", ["pong", "bomber"])
def test_twins_keep_their_contestants_from_match_to_match(serve, by_hand, game):
    host = serve(*QUICK)
    organiser = host.organiser()
    organiser.tell("ChooseLevel", game="bomber", level="quad")
    for _ in range(2):
        by_hand(host, game, "twin")
    begin(organiser, game, {each["name"]: each["source"] for each in candidates(organiser, 2)}, games=3)
    assert all(None not in match["ranks"] for match in played(over(organiser)))
    assert {name: count for name, (_, count) in ratings(organiser, game).items()} == {"twin": 3, "twin-2": 3}


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_copy_of_a_bot_is_called_after_its_folder(tmp_path, elsewhere):
    ace = orbit_bot(tmp_path, "ace", "move = 'MINE'")
    copy = orbit_bot(tmp_path / "work" if elsewhere else tmp_path, "ace2")
    shutil.copyfile(ace / "bot.toml", copy / "bot.toml")
    options = "--set", "orbit.rounds=1", "--deadline", PATIENCE, "--json"
    (line,) = json_lines(arena(tmp_path, "match", "orbit", copy, ace, *options))
    assert [(each["name"], each["rank"]) for each in line["players"]] == [("ace2", 1), ("ace", 2)]
    standings = json_lines(arena(tmp_path, "tournament", "orbit", copy, ace, *options))[-1]["standings"]
    assert [row["name"] for row in standings] == ["ace2", "ace"]
    leaderboard = "SELECT name FROM ratings JOIN contestants ON id = contestant ORDER BY rating DESC"
    assert rows(tmp_path, leaderboard) == [("ace2",), ("ace",)]


@pytest.mark.parametrize("game", NAMES)
def test_two_launched_bots_that_hard_code_one_name_both_play_and_are_not_rated(tmp_path, game):
    bots = [write_starter(game, name, "python", tmp_path) for name in ("one", "two")]
    for bot in bots:
        manifest = bot / "bot.toml"
        manifest.write_text(manifest.read_text(encoding="utf-8").replace("{name}", "same"), encoding="utf-8")
    options = "--games", 2, "--seed", 1, "--json", "--deadline", PATIENCE, *short_game(game, tmp_path)
    done = arena(tmp_path, "match", game, *bots, *options)
    assert not done.stderr and all(line["ticks"] > 50 for line in json_lines(done))
    assert Counter(rows(tmp_path, ENTRIES)) == {("experiment", "one", 0): 2, ("experiment", "two", 0): 2}
    assert "one" not in arena(tmp_path, "results", game).stdout


def test_a_crash_in_a_tournament_is_reported_under_the_entrants_name(tmp_path):
    solo = orbit_bot(tmp_path, "solo", "if states == 30: raise ValueError")
    done = arena(tmp_path, "tournament", "orbit", "house:easy", solo, "--games", 1, "--deadline", PATIENCE)
    assert "solo: it crashed" in done.stderr and "solo-" not in done.stderr + done.stdout


@pytest.mark.parametrize("game", NAMES)
def test_two_bots_that_crash_just_after_joining_both_forfeit_at_once(tmp_path, game):
    bots = [write_starter(game, name, "python", tmp_path) for name in ("one", "two")]
    for bot in bots:
        source = (bot / "bot.py").read_text(encoding="utf-8")
        (bot / "bot.py").write_text(CRASHES_AFTER_JOINING + source, encoding="utf-8")
    standings = json_lines(arena(tmp_path, "tournament", game, *bots, "--json"))[-1]["standings"]
    assert [row["points"] for row in standings] == [0, 0]
    assert len((tmp_path / "launches").read_text()) <= 4
    (line,) = json_lines(arena(tmp_path, "match", game, *bots, "--json", code=22))
    assert len({each["rank"] for each in line["players"]}) == 1
    assert not rows(tmp_path, ENTRIES)


def test_every_one_of_more_bots_than_seats_gets_its_turn(serve):
    host = serve(*QUICK, "--set", "orbit.rounds=1")
    organiser = host.organiser()
    for number in range(24):
        answer_with(host.tcp(54321), f"bot{number}", "MINE")
    candidates(organiser, 24, "bot")
    for number in range(1, 6):
        organiser.tell("Start", game="orbit")
        organiser.match("orbit", lambda match, number=number: match["number"] == number and match["podium"])
    assert sorted(Counter(name for _, name, _ in rows(host.folder, ENTRIES)).values()) == [2] * 22 + [3] * 2


def test_bots_that_leave_at_their_last_round_cause_no_further_result(serve):
    host = serve("--speed", "20", "--start-at", "2", "--rounds", "1")
    bots = [host.tcp(54321) for _ in range(2)]
    for bot in bots:
        while "endofround" not in bot.line():
            bot.send("MINE")
    for bot in bots:
        bot.close()
    host.logged("match 2 is over")
    assert len(rows(host.folder, ENTRIES)) == 2
    assert len(list((host.folder / "data" / "replays").iterdir())) == 1


@pytest.mark.parametrize("game", NAMES)
def test_a_match_that_is_left_in_its_first_second_is_not_stored(serve, tmp_path, game):
    host = serve(*short_settings(game, tmp_path))
    organiser = host.organiser()
    organiser.tell("Sit", game=game, slot=0, name="Pat")  # a person has a countdown, in which the bot goes
    organiser.lobby(game, lambda lobby: lobby["players"])
    leave = join_idly(host, game, "flicker")
    if game != "bomber":
        organiser.lobby(game, lambda lobby: len(lobby["players"]) == 2)
        organiser.tell("Start", game=game)
    match = organiser.match(game, lambda match: match["from_lobby"])
    leave()
    organiser.tell("SetSpeed", match=match["id"], speed=1000)
    assert "not counted" in organiser.match(game, lambda match: match["podium"])["remark"]
    assert not rows(host.folder, ENTRIES) and not list(host.folder.glob("data/replays/*"))


def test_a_bomber_bot_that_reconnects_in_a_loop_earns_its_rival_nothing(serve, by_hand):
    host = serve("--speed", "100")
    by_hand(host, "bomber", "rival")
    watcher = host.screen()
    for number in range(1, 3):
        watcher.lobby("bomber", lambda lobby: lobby["players"])
        flicker = host.tcp(6969)
        flicker.send("join flicker")
        eventually(lambda flicker=flicker: flicker.line().startswith("starting"))
        flicker.close()
        host.logged(f"match {number} is over")
        watcher = host.screen()
    assert not rows(host.folder, ENTRIES) and not list(host.folder.glob("data/replays/*"))


def test_one_who_leaves_a_larger_match_early_is_not_rated_and_the_rest_are(serve):
    host = serve("--speed", "20", "--start-at", "3", "--rounds", "1")
    for name in "ab":
        answer_with(host.tcp(54321), name, "MINE")
    leaver = host.tcp(54321)
    leaver.send("NAME leaver")
    leaver.close()
    entries = eventually(lambda: rows(host.folder, ENTRIES))
    assert sorted(entries[:3]) == [("casual", "a", 1), ("casual", "b", 1), ("casual", "leaver", 0)]


@pytest.mark.parametrize(
    ("game", "level"),
    [("pong", "pinball"), ("bomber", "quad"), ("orbit", "belt"), ("boids", "crags"), ("lander", "hop")],
)
def test_a_tournament_leaves_the_lobby_as_it_was(serve, game, level):
    host = serve()
    organiser = host.organiser()
    organiser.tell("Sit", game=game, slot=0, name="Pat")
    before = organiser.lobby(game, lambda lobby: lobby["players"])
    begin(organiser, game, {"A": house("easy"), "B": {"kind": "person"}}, levels={game: level})
    news(organiser, lambda news: news["awaited"])
    organiser.tell("Ready", slot=1, entrant=1)
    assert organiser.match(game)["level"].lower() != before["level"]
    assert host.organiser().lobby(game) == before
    organiser.tell("CloseTournament")
    organiser.match(game, lambda match: match["phase"] == "stopped")
    assert host.organiser().lobby(game) == before


@pytest.mark.parametrize("game", ["bomber", "orbit", "lander", "boids"])
def test_in_a_tournament_the_lock_lets_in_its_entrants_alone(serve, by_hand, tmp_path, game):
    host = serve(*QUICK, *short_settings(game, tmp_path))
    organiser, first = host.organiser(), by_hand(host, game, "entered")
    (entered,) = candidates(organiser, 1, "entered")
    organiser.tell("Remove", player=host.organiser().lobby(game)["players"][0]["id"])
    first.kill()
    organiser.tell("Lock", game=game, locked=True)
    begin(organiser, game, {"A": entered["source"], "B": house("easy")})
    news(organiser, lambda news: news["seconds_left"])
    leave = join_idly(host, game, "stranger")
    host.logged("has locked this lobby")
    assert not host.organiser().lobby(game)["players"]
    by_hand(host, game, "entered")
    assert None not in played(over(organiser))[0]["ranks"]
    with suppress(OSError):
        leave()


def test_a_pong_bot_that_is_not_entered_practises_on_the_lobbys_level_during_a_tournament(serve):
    host = serve()
    organiser = host.organiser()
    begin(organiser, "pong", {"A": house("easy"), "B": {"kind": "person"}}, levels={"pong": "pinball"})
    news(organiser, lambda news: news["awaited"])
    organiser.tell("Ready", slot=0, entrant=1)
    organiser.match("pong")
    join_idly(host, "pong", "stranger")
    assert organiser.match("pong", lambda match: "stranger" in str(match))["level"] == "Classic"


def test_a_bots_address_outlasts_it_and_the_host_and_a_matchs_is_never_used_again(serve):
    def join(host, name):
        bot = host.tcp(9090)
        bot.send({"msgType": "join", "data": name})
        return bot, bot.json()["data"].partition("?")[2]

    host = serve()
    bot, address = join(host, "ace")
    match = host.screen().match("pong")
    assert address == f"player={match['players'][0]['contestant']}"
    bot.close()
    host.logged("match 1 is over")
    assert join(host, "ace")[1] == address
    host.stop()
    host = serve()
    assert join(host, "other")[1] != address == join(host, "ace")[1]
    assert min(each["id"] for each in host.screen().next("Overview")["matches"]) > match["id"] + 1


def test_the_organiser_renames_and_merges_and_it_is_all_kept(serve):
    def play(name):
        bot = host.tcp(54321)
        answer_with(bot, name, "MINE")
        organiser.lobby("orbit", lambda lobby: [each["name"] for each in lobby["players"]][-1:] == [name])
        organiser.tell("Start", game="orbit")
        organiser.match("orbit", lambda match: match["podium"] and name in str(match["players"]))
        return bot

    host = serve(*QUICK, "--rounds", "1")
    organiser = host.organiser()
    organiser.tell("AddHouseBot", game="orbit")
    first, _ = play("ace"), play("ace_v2")
    ids = {name: each["id"] for name, each in roster(organiser).items()}
    for order, fields, why in [
        ("Merge", {"contestant": ids["ace_v2"], "into": ids["ace"]}, "both here"),
        ("Merge", {"contestant": ids["ace"], "into": "house:medium"}, "house bot"),
        ("Rename", {"contestant": ids["ace"], "name": "ACE_V2"}, "already a contestant"),
    ]:
        organiser.tell(order, **fields)
        assert why in organiser.next("Notice")["text"]
    first.close()
    eventually(lambda: not roster(organiser)["ace"]["here"])
    organiser.tell("Merge", contestant=ids["ace_v2"], into=ids["ace"])
    organiser.next("Listing")
    organiser.tell("Rename", contestant=ids["ace"], name="<b>Ace</b>")
    organiser.lobby("orbit", lambda lobby: "<b>Ace</b>" in [each["name"] for each in lobby["players"]])
    host.stop()
    host = serve()
    organiser = host.organiser()
    assert {name: count for name, (_, count) in ratings(organiser, "orbit").items()} == {
        "<b>Ace</b>": 2,
        "house:medium": 2,
    }
    host.tcp(54321).send("NAME ace_v2")
    organiser.lobby("orbit", lambda lobby: [each["contestant"] for each in lobby["players"]] == [ids["ace"]])
    arena(host.folder, "results", "--export", host.folder / "all.json")
    exported = json.loads((host.folder / "all.json").read_bytes())["matches"]
    assert {entry["name"] for match in exported for entry in match["entries"]} == {
        "<b>Ace</b>",
        "house:medium",
    }


def test_closing_a_tournament_returns_its_bots_to_a_locked_lobby(serve):
    host = serve()
    organiser = host.organiser()
    join_idly(host, "orbit", "entered")
    (entered,) = candidates(organiser, 1, "entered")
    organiser.tell("Lock", game="orbit", locked=True)
    begin(organiser, "orbit", {"A": entered["source"], "B": {"kind": "person"}})
    organiser.lobby("orbit", lambda lobby: not lobby["players"])
    host.tcp(54321).socket.sendall(b"NAME unterminated")
    host.logged("has locked this lobby")
    organiser.tell("CloseTournament")
    assert [each["name"] for each in organiser.lobby("orbit", lambda it: it["players"])["players"]] == [
        "entered"
    ]


def test_a_connection_that_takes_another_name_is_not_the_entrant(serve):
    def is_ready(wanted):
        news(organiser, lambda news: any(not e["person"] and e["ready"] == wanted for e in news["awaited"]))

    host = serve()
    organiser, bot = host.organiser(), host.tcp(54321)
    (unnamed,) = candidates(organiser, 1)
    begin(organiser, "orbit", {"A": unnamed["source"], "B": {"kind": "person"}})
    is_ready(True)
    bot.send("NAME other")
    is_ready(False)
    organiser.tell("Ready", slot=0, entrant=1)
    host.tcp(54321).send("NAME stranger")
    organiser.lobby("orbit", lambda lobby: len(lobby["players"]) == 2)
    assert not host.organiser().next("Overview")["matches"]
    host.tcp(54321)
    assert organiser.match("orbit")["players"][0]["contestant"] == unnamed["source"]["value"]


def test_a_guest_is_one_contestant_in_a_lobby_and_a_tournament_and_is_listed_under_their_latest_name(serve):
    def sit(name):
        guest.tell("Sit", game="orbit", slot=0, name=name)
        lobby = organiser.lobby("orbit", lambda lobby: [each["name"] for each in lobby["players"]] == [name])
        return lobby["players"][0]["contestant"]

    host = serve("--speed", "100")
    organiser = host.organiser()
    guest = host.screen(code=organiser.next("Overview")["network"]["join_code"], device="phone")
    ada = sit("Ada")
    begin(organiser, "pong", {"Ada": {"kind": "person"}, "B": house("hard")})
    news(guest, lambda news: news["awaited"])
    guest.tell("Ready", slot=0, entrant=0)
    over(organiser)
    assert sit("Adele") == ada
    assert set(ratings(organiser, "pong")) == {"Adele", "house:hard"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_an_entrant_that_comes_back_from_another_address_plays_once_it_is_merged(serve):
    host = serve()
    organiser, leave = host.organiser(), join_idly(host, "pong", "Eve")
    (entered,) = candidates(organiser, 1)
    begin(organiser, "pong", {"Eve": entered["source"], "B": {"kind": "person"}})
    news(organiser, lambda news: news["awaited"])
    leave()
    host.stop()
    host = serve()
    organiser = host.organiser()
    host.tcp(9090, source="127.0.0.2").send({"msgType": "join", "data": "Eve"})
    (moved,) = candidates(organiser, 1, "Eve-2")
    organiser.tell("ResumeTournament", name="Cup")
    organiser.tell("Merge", contestant=moved["source"]["value"], into=roster(organiser)["Eve"]["id"])
    news(organiser, lambda news: any(each["ready"] for each in news["awaited"]))
