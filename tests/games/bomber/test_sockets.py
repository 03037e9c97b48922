"""The conversation, with a real host."""

from arena.games.bomber import MAX_MATCHES
from tests.games.bomber.helpers import PORT, read_until

ROWS = ["#######", "#  .  #", "# ### #", "#######"]


def host_with_map(serve, tmp_path, *options):
    path = tmp_path / "My map.bmap"
    path.write_bytes("\ufeff#######\r\n#5 . 5#\r\n# ### #\r\n#######\r\n\r\n".encode())
    return serve("--set", f"bomber.level={path}", *options)


def join(host, name):
    client = host.tcp(PORT)
    assert client.line() == "idle"
    client.send(f"join {name}")
    return client, read_until(client, "joining")


def test_every_message_of_the_spec_in_a_whole_game_with_another_alongside(serve, tmp_path):
    host = host_with_map(serve, tmp_path, "--speed", "5")
    ann, greeting = join(host, "ann")
    assert greeting == ["joined 0", "joining 1/2"]
    ann.send("update\nnames")
    assert [ann.line(), ann.line()] == ["joining 1/2", "named 0 ann"]
    bob, greeting = join(host, "bob b")
    assert greeting == ["joined 1", "joining 2/2"]
    bob.send("bomb 0\nmove W\nstop")
    (third, _), (fourth, greeting) = join(host, "c"), join(host, "d")
    assert greeting == ["joined 1", "joining 2/2"]

    countdown = [f"starting 2 {seconds}" for seconds in (3, 2, 1, 0)]
    opening = ["named 0 ann", "named 1 bob b", "loading 7/4", *ROWS, *countdown]
    assert read_until(bob, "drop") == [*opening, "p 0 1.5/1.5 S", "p 1 5.5/1.5 W", "drop 5 1 1"]
    blast = ["boom 5 1", "fire 3 1 3 1", "fire 5 1 1 2", "change 3/1  ", "hurt 1 2"]
    assert read_until(bob, "hurt")[-5:] == blast
    for command, hurt in [("bomb", "hurt 1 1"), ("drop 0", "hurt 1 0")]:
        for _ in range(45):
            read_until(bob, "p 1")
        bob.send(command)
        assert read_until(bob, "hurt")[-1] == hurt
    assert read_until(bob, "idle") == ["died 1", "over 0", "idle"]
    assert read_until(ann, "idle")[-2:] == ["over 0", "idle"]
    bob.send("join bob")
    assert read_until(bob, "joining") == ["joined 0", "joining 1/2"]

    read_until(fourth, "p 1")
    third.close()
    assert read_until(fourth, "idle")[-3:] == ["p 1 5.5/1.5 S", "over 1", "idle"]


def test_wait_tick_done_holds_each_tick_and_reset_walk_makes_single_strides(serve, tmp_path):
    settings = "waitTickDone=true", "resetWalkOnTick=true", "ticksPerSec=10"
    options = [word for setting in settings for word in ("--set", f"bomber.{setting}")]
    host = host_with_map(serve, tmp_path, "--speed", "100", "--deadline", "0", *options)
    (ann, _), (bob, _) = join(host, "ann"), join(host, "bob")
    assert read_until(ann, "p 1")[-3] == "tick 0"
    ann.send("drop\nmove E\ndone 0\nnonsense")
    host.logged("nonsense")
    bob.send("move S\ndone 0")
    assert read_until(ann, "drop") == ["tick 1", "p 0 1.7/1.5 E", "p 1 5.5/1.7 S", "drop 1 1 0"]
    for tick in range(1, 30):
        ann.send(f"done {tick}")
        bob.send(f"done {tick}")
        assert read_until(ann, "p 1") == [f"tick {tick + 1}", "p 0 1.7/1.5 E", "p 1 5.5/1.7 S"]
    assert ann.line() == "boom 1 1"


def test_pause_restart_and_stop_keep_a_bot_in_step(serve, tmp_path):
    host = host_with_map(serve, tmp_path, "--lockstep", "--deadline", "0")
    organiser = host.organiser()
    bot, _ = join(host, "bot")
    organiser.tell("Start", game="bomber")
    assert "named 1 house:medium" in read_until(bot, "tick 0")
    match = organiser.match("bomber")["id"]

    organiser.tell("Pause", match=match, paused=True)
    organiser.match("bomber", lambda each: each["phase"] == "paused")
    bot.send("move E\ndone 0\nnonsense")
    host.logged("nonsense")
    organiser.tell("Pause", match=match, paused=False)
    read_until(bot, "tick 1")
    assert bot.line() == "p 0 1.7/1.5 E"

    organiser.tell("Restart", match=match)
    assert read_until(bot, "named")[-5:] == ["over", "idle", "joined 0", "joining 2/2", "named 0 bot"]
    organiser.tell("Stop", match=organiser.match("bomber", lambda each: each["id"] != match)["id"])
    assert read_until(bot, "idle")[-2:] == ["over", "idle"]
    bot.send("join bot")
    assert bot.line() == "joined 0"


def test_a_bot_that_joins_again_does_not_start_a_game_over_a_persons_results(serve):
    host = serve()
    organiser = host.organiser()
    organiser.tell("Sit", game="bomber", slot=0, name="person")
    organiser.lobby("bomber", lambda lobby: lobby["players"])
    bot, _ = join(host, "bot")
    organiser.tell("Stop", match=organiser.match("bomber")["id"])
    read_until(bot, "idle")
    bot.send("join bot")
    read_until(bot, "joining 2/2")
    overview = organiser.next(
        "Overview", lambda seen: any(len(each["players"]) == 2 for each in seen["lobbies"])
    )
    assert len(overview["matches"]) == 1


def test_bots_past_the_limit_on_games_wait_until_one_ends(serve, tmp_path):
    host = host_with_map(serve, tmp_path, "--set", "bomber.ticks_per_sec=1")
    bots = [join(host, f"bot{n}")[0] for n in range(2 * MAX_MATCHES + 2)]
    overview = host.organiser().next("Overview")
    assert len(overview["matches"]) == MAX_MATCHES
    bots[0].close()
    read_until(bots[-1], "starting")
