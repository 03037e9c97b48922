"""`arena match`."""

import json
import os
import subprocess

import psutil
import pytest

from arena.cli.match import match
from arena.games import NAMES, find_game
from arena.host.launching import launch
from tests.support.folders import arena, json_lines, orbit_bot, processes_in
from tests.support.host import ARENA, eventually, has_ended
from tests.support.play import setup_for

ONE_ROUND = ("--set", "orbit.rounds=1", "--seed", "5", "--json")


def ranks(line):
    return {player["name"]: player["rank"] for player in line["players"]}


@pytest.mark.parametrize("game", NAMES)
def test_house_bots_play_every_game_and_the_replay_verifies(tmp_path, game):
    (line,) = json_lines(
        arena(tmp_path, "match", game, "house:medium", "house:medium", "--seed", "3", "--json")
    )
    assert list(line) == ["game", "level", "seed", "ticks", "state_hash", "replay", "players"]
    assert [list(player) for player in line["players"]] == [
        ["name", "rank", "score", "seat", "reason", "forfeit"]
    ] * 2
    assert (line["game"], line["seed"], min(ranks(line).values())) == (game, 3, 1)
    (replay,) = (tmp_path / "data" / "replays").iterdir()
    assert line["replay"] == str(replay)
    assert [(player["seat"], player["forfeit"]) for player in line["players"]] == [(1, None), (2, None)]
    assert f"all {line['ticks']} ticks" in arena(tmp_path, "replay", replay, "--verify").stdout


def test_seats_swap_on_each_seed_and_more_cores_change_nothing(tmp_path):
    bots = orbit_bot(tmp_path, "gunner", "move = 'MISSILE' if states % 9 == 0 else 'LEFT'"), "house:easy"
    options = "--games", 4, "--no-record", *ONE_ROUND
    alone, spread = (
        json_lines(arena(tmp_path, "match", "orbit", *bots, *options, "--jobs", n)) for n in (1, 2)
    )
    assert alone == spread
    assert [line["seed"] for line in alone] == [5, 5, 6, 6]
    assert len({line["state_hash"] for line in alone}) == 4
    assert all(list(ranks(line)) == ["gunner", "house:easy"] for line in alone)
    assert not processes_in(bots[0])


def test_a_crash_forfeits_that_game_only(tmp_path):
    once = (
        "if states == 5 and not os.path.exists('crashed'): open('crashed', 'w'); raise ValueError('my bug')"
    )
    bots = orbit_bot(tmp_path, "fragile", once), orbit_bot(tmp_path, "wasteful", "move = 'MINE'")
    done = arena(tmp_path, "match", "orbit", *bots, "--games", 2, "--jobs", 1, "--deadline", 30, *ONE_ROUND)
    assert [ranks(line)["fragile"] for line in json_lines(done)] == [2, 1]
    assert "fragile: it crashed with exit code 1" in done.stderr and "ValueError: my bug" in done.stderr


def test_a_bot_that_never_joins_forfeits(tmp_path):
    done = arena(
        tmp_path,
        "match",
        "orbit",
        orbit_bot(tmp_path, "absent", before="sys.exit()"),
        "house:easy",
        *ONE_ROUND,
    )
    assert ranks(json_lines(done)[0]) == {"absent": 2, "house:easy": 1}
    assert "absent: it exited, and it did not connect" in done.stderr


def test_a_bot_that_keeps_the_first_game_waiting_is_not_launched_for_the_rest(tmp_path, monkeypatch, capsys):
    starts, start = [], launch.Launch.start
    monkeypatch.setattr(launch, "JOIN_SECONDS", 0.2)
    monkeypatch.setattr(
        launch.Launch, "start", lambda self, wait: starts.append(self.name) or start(self, wait)
    )
    bots = [str(orbit_bot(tmp_path, "asleep", before="time.sleep(999)")), "house:easy"]
    match("orbit", bots, games=4, seed="5", jobs=1, data_dir=tmp_path / "data", json=True)
    printed, told = capsys.readouterr()
    lines = [json.loads(line) for line in printed.splitlines()]
    assert [(line["seed"], ranks(line)["asleep"]) for line in lines] == [(5, 2), (5, 2), (6, 2), (6, 2)]
    assert starts == ["asleep"]
    assert told.count("did not connect") == told.count("asleep forfeits every game") == 1


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine does not count a thread's wakings")
def test_a_hang_forfeits(tmp_path):
    bots = orbit_bot(tmp_path, "stuck", "if states == 25: time.sleep(999)"), orbit_bot(tmp_path, "idle")
    done = arena(tmp_path, "match", "orbit", *bots, "--deadline", 3, *ONE_ROUND)
    assert ranks(json_lines(done)[0]) == {"stuck": 2, "idle": 1}
    assert "stuck: it hung" in done.stderr


def test_a_bot_that_seldom_speaks_is_played_in_real_time_and_can_win(tmp_path):
    bots = (
        orbit_bot(tmp_path, "laconic", "move = 'FIRE' if states < 20 else ''"),
        orbit_bot(tmp_path, "wasteful", "move = 'MINE'"),
    )
    done = arena(tmp_path, "match", "orbit", *bots, *ONE_ROUND)
    assert ranks(json_lines(done)[0])["laconic"] == 1
    assert "so it is played in real time" in done.stderr


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine does not say whose a socket is")
def test_a_bot_whose_port_is_hard_coded_plays(tmp_path):
    done = arena(
        tmp_path,
        "match",
        "orbit",
        orbit_bot(tmp_path, "old", port=54321),
        "house:easy",
        "--games",
        2,
        *ONE_ROUND,
    )
    assert [line["ticks"] > 10 for line in json_lines(done)] == [True, True], done.stderr


def test_it_stops_once_the_result_is_significant(tmp_path):
    options = "--games", 500, "--until-significant", "--seed", 1, "--set", "orbit.rounds=1", "--jobs", 2
    done = arena(tmp_path, "match", "orbit", "house:easy", "house:medium", *options)
    report = done.stdout
    assert not done.stderr
    assert "house:medium is better than house:easy" in report
    assert "Won of 500" not in report
    assert not (tmp_path / "data" / "replays").exists()


def test_killing_a_batch_leaves_no_process(tmp_path):
    folder = orbit_bot(tmp_path, "slow", "time.sleep(0.1)")
    command = [
        *ARENA,
        "match",
        "orbit",
        folder,
        folder,
        "--games",
        "8",
        "--jobs",
        "2",
        "--data-dir",
        tmp_path / "data",
    ]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as batch:
        eventually(lambda: len(processes_in(folder)) >= 4, 90)
        family = psutil.Process(batch.pid).children(recursive=True)
        batch.kill()
    eventually(lambda: not processes_in(folder))
    eventually(lambda: all(map(has_ended, family)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess", "house:easy"], "no game called 'chess'"),
        (["pong", "house:easy"], "takes 2 players, not 1"),
        (["pong", "house:easy", "house:brutal"], "'house:brutal' is not a bot"),
        (["boids", "house:easy", "house:easy", "--level", "sandbox"], "never ends"),
    ],
)
def test_a_bad_command_names_the_cause(tmp_path, arguments, message):
    assert message in arena(tmp_path, "match", *arguments, code=22).stderr


def test_a_dask_cluster_plays_the_same_games(tmp_path):
    distributed = pytest.importorskip("distributed")
    build = """build = ["{python}", "-c", "open('built.py', 'w')"]"""
    bots = orbit_bot(tmp_path, "gunner", "move = 'LEFT'", before="import built", manifest=build), "house:easy"
    command = "match", "orbit", *bots, "--games", 4, "--lockstep", "--deadline", 30, "--no-record", *ONE_ROUND
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **local) as cluster:
        spread = json_lines(arena(tmp_path, *command, "--cluster", cluster.scheduler_address))
    assert not (bots[0] / "built.py").exists()
    assert spread == json_lines(arena(tmp_path, *command))
    assert all(line["ticks"] for line in spread)


def test_slowness_costs_what_it_would_live_unless_lockstep_is_asked_for_and_a_warm_up_costs_nothing(tmp_path):
    def play(each_state, *options):
        bot = orbit_bot(tmp_path, "ace", f"move = 'MINE' if states % 3 else 'LEFT'\n{each_state}")
        done = arena(tmp_path, "match", "orbit", bot, "house:easy", *ONE_ROUND, *options)
        return json_lines(done)[0]["state_hash"], "real time" in done.stderr

    quick = play("")
    assert quick == play("if states == 1: time.sleep(1.5)") == play("time.sleep(0.06)", "--lockstep")
    slow_hash, is_real_time = play("time.sleep(0.08)")
    assert is_real_time and slow_hash != quick[0]


def test_the_table_has_response_times_and_the_verdict_says_lockstep(tmp_path):
    bot = orbit_bot(tmp_path, "ace", "move = 'MINE'; time.sleep(0.3 if states == 5 else 0.02)")
    options = "--games", 2, "--lockstep", "--set", "orbit.rounds=1"
    lines = arena(tmp_path, "match", "orbit", bot, "house:easy", *options).stdout.splitlines()
    *_, typical, _, slowest, _ = next(line for line in lines if line.strip().startswith("ace")).split()
    assert 20 <= float(typical) < 300 <= float(slowest)
    assert lines[-1].startswith("Too close to call") and "in lockstep" in lines[-1]


def test_games_in_real_time_run_side_by_side_and_are_told_in_order(tmp_path):
    together = """
open(f"../here-{os.getpid()}", "w")
def all_are_here(): return sum(name.startswith("here") for name in os.listdir("..")) >= 8
"""
    bot = orbit_bot(
        tmp_path, "ace", "move = 'MINE' if all_are_here() or states > 900 else ''", before=together
    )
    lines = json_lines(arena(tmp_path, "match", "orbit", bot, bot, "--games", 4, *ONE_ROUND))
    assert [(line["seed"], line["players"][0]["seat"]) for line in lines] == [(5, 1), (5, 2), (6, 1), (6, 2)]
    assert max(line["ticks"] for line in lines) < 900


@pytest.mark.parametrize("game", NAMES)
def test_the_default_level_varies_with_the_seed(game):
    rules = find_game(game)
    setups = (
        setup_for(game, rules.series_level or rules.default_level, seed=str(seed)) for seed in range(20, 26)
    )
    starts = set()
    for setup in setups:
        world = rules.world(setup)
        world.step([()] * setup.seats)
        starts.add(repr(world.snapshot()))
    assert len(starts) > 1
