import json

import pytest

from arena.games.orbit.protocol import PORT

# A tick waits for every answer, so these tests take the same course on any machine.
LOCKSTEP = ("--lockstep", "--deadline", "0", "--seed", "1")


def join(host, name):
    bot = host.tcp(PORT)
    bot.send(f"NAME {name}")
    return bot


def state(bot):
    message = bot.json()
    assert message["messagetype"] == "stateupdate"
    return message["gamestate"]


def play_round(moves):
    """Each bot answers every state with its move. Returns the kinds of message that each one heard."""
    heard = {bot: [] for bot in moves}
    while not all(kinds[-1:] == ["endofround"] for kinds in heard.values()):
        for bot, kinds in heard.items():
            kinds.append(bot.json()["messagetype"])
            if kinds[-1] == "dead":
                kinds.append(bot.json()["messagetype"])
            if kinds[-1] == "stateupdate":
                bot.send(moves[bot])
    return list(heard.values())


def test_every_command_and_every_way_to_send_one(serve):
    host = serve(*LOCKSTEP, "--start-at", "1")
    bot = host.tcp(PORT)
    last = state(bot)
    assert (last["missiles"], last["others"], last["you"]["id"], last["you"]["energy"]) == ([], [], 0, 999)
    for data, cost, turn, fired in [
        (b"ACCELERATE\n", 2, 0, []),
        (b"LEFT\n", 1, -10, []),
        (b" RIGHT \r\n", 1, 10, []),
        (b"MISSILE\n", 10, 0, ["NORMAL"]),
        (b"SEEKING\n", 15, 0, ["SEEKING"]),
        (b"MINE\n", 20, 0, ["MINE"]),
        (b"PASS\n", 0, 0, []),
        (b"\n", 0, 0, []),
        (b"MINE\nLEFT\n\n", 1, -10, []),
        (b"MINE\nfire\n", 0, 0, []),
        (b"MINE\n \n", 0, 0, []),
        (b"LEFT", 1, -10, []),
        (b"\r\nRIGHT", 1, 10, []),
        (b"no newline", 0, 0, []),
        (b'LEFT\n{"draw":[]}\n', 1, -10, []),
        (b"LEFT\nNAME late\n", 1, -10, []),
        (b"LEFT\nSAY hello <b>\n", 1, -10, []),
    ]:
        bot.socket.sendall(data)
        now = state(bot)
        assert last["you"]["energy"] - now["you"]["energy"] == 1 + cost, data
        assert now["you"]["rotation"] % 360 == (last["you"]["rotation"] + turn) % 360, data
        assert [missile["type"] for missile in now["missiles"][len(last["missiles"]) :]] == fired, data
        last = now
    host.logged("unknown command 'fire'")
    host.logged("NAME is ignored")
    latecomer = host.screen()
    latecomer.tell("Watch", matches=[latecomer.match("orbit")["id"]])
    latecomer.next("Frame", lambda frame: "hello <b>" in json.dumps(frame))


def test_a_headless_game_plays_its_rounds_then_writes_scores_and_quits(serve):
    host = serve(*LOCKSTEP, "--headless", "--start-at", "3", "--rounds", "2")
    calm, rash, rasher = (join(host, name) for name in ("calm", "rash", "rasher"))
    for _ in range(2):
        heard = play_round({calm: "PASS", rash: "LEFT", rasher: "ACCELERATE"})
        assert [kinds[0] for kinds in heard] == ["stateupdate"] * 3
        assert [kinds.count("dead") for kinds in heard] == [0, 1, 1]
        assert "stateupdate" in heard[2][heard[2].index("dead") :]
    with pytest.raises(EOFError):
        calm.line()
    assert host.process.wait(30) == 0
    rows = [line.split() for line in (host.folder / "scores.txt").read_text(encoding="utf-8").splitlines()]
    assert [row[:3] for row in rows] == [["calm", "2", "0"], ["rash", "0", "0"], ["rasher", "0", "0"]]


def test_a_latecomer_waits_for_the_next_game_and_a_leaver_loses_this_one(serve):
    host = serve(*LOCKSTEP, "--start-at", "2", "--rounds", "2")
    stayer, leaver = host.tcp(PORT), host.tcp(PORT)
    assert [ship["id"] for ship in state(stayer)["others"]] == [1]
    latecomer = host.tcp(PORT)
    leaver.close()
    stayer.send("PASS")
    assert [stayer.line(), stayer.line()] == ['{"messagetype":"endofround"}'] * 2
    assert [state(bot)["you"]["energy"] for bot in (stayer, latecomer)] == [999, 999]


def test_lockstep_does_not_wait_for_a_dead_bot_that_says_nothing(serve):
    host = serve(*LOCKSTEP, "--start-at", "3")
    doomed, *rivals = (host.tcp(PORT) for _ in range(3))
    while doomed.json()["messagetype"] != "dead":
        doomed.send("ACCELERATE")
        for rival in rivals:
            state(rival)
            rival.send("PASS")
    frozen = state(doomed)["you"]
    for _ in range(20):
        for rival in rivals:
            assert [ship["id"] for ship in state(rival)["others"]] in ([1], [2])
            rival.send("PASS")
        assert state(doomed)["you"] == frozen


def test_ten_bots_start_by_themselves_and_one_that_never_reads_keeps_its_seat(serve):
    host = serve("--speed", "25", "--rounds", "2")
    *_deaf, reader = (host.tcp(PORT) for _ in range(10))
    while reader.json()["messagetype"] != "endofround":
        pass
    assert len(state(reader)["others"]) == 9
    assert host.screen().match("orbit")["players"][0]["name"] == "127.0.0.1"


def test_the_organiser_starts_pauses_restarts_stops_and_locks(serve):
    host = serve(*LOCKSTEP)
    organiser, bot = host.organiser(), host.tcp(PORT)
    bot.socket.sendall(b"NAME unterminated")
    organiser.lobby(
        "orbit", lambda lobby: [player["name"] for player in lobby["players"]] == ["unterminated"]
    )
    organiser.tell("Start", game="orbit")
    assert state(bot)["you"]["energy"] == 999
    match = organiser.match("orbit")["id"]

    organiser.tell("Pause", match=match, paused=True)
    organiser.match("orbit", lambda each: each["phase"] == "paused")
    bot.send("MINE")
    organiser.tell("Pause", match=match, paused=False)
    assert state(bot)["you"]["energy"] == 978

    organiser.tell("Restart", match=match)
    assert bot.json() == {"messagetype": "endofround"}
    assert state(bot)["you"]["energy"] == 999
    organiser.tell("Stop", match=organiser.match("orbit", lambda each: each["id"] != match)["id"])
    assert bot.json() == {"messagetype": "endofround"}

    organiser.tell("Lock", game="orbit", locked=True)
    organiser.lobby("orbit", lambda lobby: lobby["locked"] and lobby["players"])
    with pytest.raises((EOFError, ConnectionError)):
        host.tcp(PORT).line()


def test_a_party_level_adds_one_key_and_an_endless_line_is_refused(serve):
    host = serve(*LOCKSTEP, "--start-at", "1", "--set", "orbit.level=twins")
    bot = host.tcp(PORT)
    party = state(bot)["party"]
    assert list(party) == ["pickups", "ram", "rocks", "sunPull", "suns", "thrust"]
    assert [list(sun) for sun in party["suns"]] == [["id", "radius", "velocityX", "velocityY", "x", "y"]] * 2
    host.tcp(PORT).socket.sendall(b"x" * 10_000)
    host.logged("a line is longer than")


def test_a_bot_without_newlines_plays_in_real_time_to_the_end(serve):
    host = serve("--speed", "10", "--headless", "--start-at", "1", "--rounds", "1")
    bot = host.tcp(PORT)
    bot.socket.sendall(b"NAME bare")
    while (message := bot.json())["messagetype"] != "dead":
        last = message["gamestate"]
        bot.socket.sendall(b"PASSMINE")
    assert last["missiles"]
    assert [bot.json()["messagetype"] for _ in range(2)] == ["stateupdate", "endofround"]
