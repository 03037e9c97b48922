import subprocess
import sys
from contextlib import suppress
from unittest.mock import patch

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from arena.engine.errors import Refusal
from arena.games import NAMES, find_game
from arena.games.lander import site
from arena.games.pong.protocol import MESSAGE_LIMIT, Allowance
from arena.lab.learn import ENV_IDS, ArenaEnv, ParallelArenaEnv
from arena.lab.learn.speed import steps_a_second
from arena.store.levels import level_files, read_level
from examples import orbit_policy
from tests.support.host import ROOT
from tests.support.play import NO_USER_DATA, house_match

pytestmark = pytest.mark.filterwarnings("error")

SCORED_LEVELS = [
    (game.name, name)
    for game in map(find_game, NAMES)
    for name, path in level_files(game, NO_USER_DATA).items()
    if not read_level(game, path).endless
]


def named(env, observation):
    return dict(zip(env.features, observation, strict=True))


def play(env, policy, seed=1):
    """The total reward, and the last info. A policy takes features by name."""
    observation, _ = env.reset(seed=seed)
    total, over = 0, False
    while not over:
        observation, reward, over, _, info = env.step(policy(named(env, observation)))
        total += reward
    return total, info


def python(*words):
    return subprocess.run([sys.executable, *words], cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("game", NAMES)
def test_gymnasiums_checker_passes_without_a_warning(game):
    check_env(gymnasium.make(ENV_IDS[game]).unwrapped)


@pytest.mark.parametrize("game", NAMES)
def test_pettingzoos_api_and_seed_tests_pass_without_a_warning(game):
    parallel_api_test(pettingzoo.make("parallel", ENV_IDS[game]), num_cycles=300)
    parallel_seed_test(lambda: ParallelArenaEnv(game), num_cycles=50)


@pytest.mark.parametrize(
    ("game", "level", "settings"),
    [("lander", "derby", {}), ("bomber", "quad", {}), ("orbit", "classic", {"rounds": 2})],
)
def test_the_api_holds_while_players_go_out_one_by_one(game, level, settings):
    env = ParallelArenaEnv(game, level=level, seats=4, settings=settings)
    for seed, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seed)
    parallel_api_test(env, num_cycles=10_000)
    assert not env.agents


@pytest.mark.parametrize(("game", "level"), SCORED_LEVELS)
def test_every_level_gives_changing_observations_within_the_space(game, level):
    env = gymnasium.make(ENV_IDS[game], level=level)
    env.action_space.seed(1)
    seen = [env.reset(seed=1)[0]]
    seen += [env.step(env.action_space.sample())[0] for _ in range(20)]
    assert all(observation in env.observation_space for observation in seen)
    assert not np.array_equal(seen[0], seen[-1])


@pytest.mark.parametrize("game", NAMES)
def test_a_seed_gives_the_observations_of_that_seeds_match(game):
    env = ParallelArenaEnv(game, seats=2)
    observations, infos = env.reset(seed=7)
    match = house_match(game, "easy", "easy", seed=infos["player_1"]["seed"])
    view = None
    while view is None:
        match.step()
        view = match.game.view(match.setup, match.snapshot, 1)
    assert match.setup.seed == "7"
    assert np.array_equal(observations["player_1"], match.game.learning.codec().observe(view))


def test_resets_without_a_seed_play_new_matches_in_a_repeatable_order():
    def seeds():
        env = ArenaEnv("pong")
        return [env.reset(seed=seed)[1]["seed"] for seed in (3, None, None)]

    assert seeds() == seeds()
    assert len(set(seeds())) == 3


@pytest.mark.parametrize("seat", [0, 1])
def test_pong_rewards_the_point_in_either_seat(seat):
    env = ArenaEnv("pong", seat=seat, opponents="hard")
    total, info = play(env, lambda seen: env.actions.index("up"))
    assert (total, info["rank"]) == (-1, 2)


def test_pongs_actions_keep_to_the_message_limit():
    match = house_match("pong", "hard", "hard")
    codec, sent, most = match.game.learning.codec(), Allowance(), 0
    while match.ticks < 300:
        match.step()
        match.think()
        if view := match.game.view(match.setup, match.snapshot, 0):
            for _ in codec.commands(view, 1 + view.tick % 2):
                sent.spend(view.tick)
            most = max(most, sent.used(view.tick))
    assert MESSAGE_LIMIT - 2 <= most <= MESSAGE_LIMIT


def test_a_soft_landing_earns_far_more_than_a_fall():
    env = ArenaEnv("lander", level="hop")

    def feather(seen):
        if seen["altitude"] < 0.02:
            return env.actions.index("engine off, rotation off")
        engine = "full" if seen["vy"] < -0.03 - 0.3 * seen["altitude"] else "off"
        return env.actions.index(f"engine {engine}, rotation off")

    (soft, landing), (hard, crash) = play(env, feather), play(env, lambda seen: 0)
    assert landing["reason"].startswith("landed") and crash["reason"].startswith("crashed")
    assert soft - hard == pytest.approx((landing["score"] - crash["score"]) / 1000)


def test_a_bomber_that_sits_on_its_bombs_sees_them_and_loses_its_lives():
    env, sights = ArenaEnv("bomber", opponents="easy"), []
    total, info = play(env, lambda seen: sights.append(seen) or env.actions.index("drop"))
    assert sights[0]["bomb+0+0"] == 0 < sights[1]["bomb+0+0"]
    assert sights[10]["danger+0+0"] < sights[80]["danger+0+0"]
    assert sights[80]["fire+0+0"] == 0 < sights[95]["fire+0+0"]
    assert total < -1 and info["rank"] == 2


def test_a_flock_that_flies_to_the_food_it_sees_beats_one_that_stays(tmp_path):
    level = tmp_path / "snack.toml"
    level.write_text('version = 1\ntitle = "Snack"\nseconds = 6\nflock = 20\n[food]\n', encoding="utf-8")
    env = ArenaEnv("boids", level=level, opponents="easy")
    fed, _ = play(env, lambda seen: np.arctanh([seen["patch0.x"], seen["patch0.y"]] * 2))
    idle, _ = play(env, lambda seen: np.zeros(4))
    assert fed > idle + 0.05


def test_a_list_of_opponents_sets_the_seats():
    env = ArenaEnv("orbit", opponents=["easy", "hard"], seat=2)
    seen = named(env, env.reset(seed=1)[0])
    assert [seen[f"rival{n}.present"] > 0 for n in range(3)] == [True, True, False]


@pytest.mark.parametrize(
    ("game", "options", "complaint"),
    [
        ("chess", {}, "no game called 'chess'"),
        ("pong", {"level": "nowhere"}, "no level 'nowhere'"),
        ("pong", {"seats": 3}, "classic takes 2"),
        ("pong", {"seat": 2}, "the seats are 0 to 1"),
        ("pong", {"opponents": "brutal"}, "easy, medium, hard"),
        ("orbit", {"seats": 4, "opponents": ["easy"]}, "one for each seat"),
        ("orbit", {"settings": {"round": 1}}, "use rounds"),
        ("boids", {"level": "sandbox"}, "no score"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(game, options, complaint):
    with pytest.raises(Refusal, match=complaint):
        ArenaEnv(game, **options)


@pytest.mark.parametrize(
    ("game", "action"),
    [
        *(("lander", action) for action in (-1, 9, 1.5, None)),
        *(("boids", action) for action in ([0, 0, 0, np.nan], [0, 0], "left", list("abcd"))),
    ],
)
def test_a_bad_action_is_refused_and_the_episode_goes_on(game, action):
    env = ArenaEnv(game)
    env.reset(seed=1)
    with pytest.raises(Refusal, match="an action is"):
        env.step(action)
    assert env.step(env.action_space.sample())[0] in env.observation_space


def test_a_step_outside_an_episode_asks_for_a_reset():
    finished = ArenaEnv("lander")
    play(finished, lambda seen: 0)
    for env in (finished, ArenaEnv("pong"), ParallelArenaEnv("pong")):
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


def test_every_agent_needs_an_action():
    env = ParallelArenaEnv("pong")
    env.reset()
    with pytest.raises(Refusal, match="no action for player_1"):
        env.step({"player_0": 0})


def test_without_the_extra_the_example_loads_and_the_environments_say_what_to_install():
    hide = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None)"
    run = python("-c", f"{hide}; import examples.orbit_policy; print('loaded'); import arena.lab.learn")
    assert run.stdout.strip() == "loaded"
    assert 'pip install ".[learn]"' in run.stderr


def test_speed_can_be_measured_for_any_environment():
    assert steps_a_second(ENV_IDS["lander"], 0) > 0 < steps_a_second("CartPole-v1", 0)


def test_the_examples_policy_beats_the_easy_house_bot(capsys):
    orbit_policy.rehearse(orbit_policy.sniper)
    assert capsys.readouterr().out.startswith("rank 1")


def test_over_a_socket_the_example_observes_what_the_environment_gives(serve):
    env, expected = ParallelArenaEnv("orbit", settings={"rounds": 2}), []
    observations, _ = env.reset(seed=7)
    while env.agents:
        expected.append(observations["player_1"])
        observations, *_ = env.step({agent: orbit_policy.sniper(observations[agent]) for agent in env.agents})
    expected, seen = [each for each in expected if each.any()], []  # zeros while its ship is dead

    def recording(observation):
        seen.append(observation)
        if len(seen) == len(expected):
            raise EOFError
        return orbit_policy.sniper(observation)

    settings = ("--set", "orbit.start_at=2", "--set", "orbit.rounds=2")
    host = serve("--lockstep", "--deadline", "30", "--seed", "7", *settings)
    port = 54321 + host.offset
    command = [sys.executable, "-m", "examples.orbit_policy", "127.0.0.1", str(port)]
    with subprocess.Popen(command, cwd=ROOT) as rival:
        try:
            host.screen().lobby("orbit", lambda lobby: lobby["players"])
            with suppress(EOFError):
                orbit_policy.play(recording, "127.0.0.1", port)
        finally:
            rival.kill()
    assert len(expected) > 50
    assert np.array_equal(seen, expected)


def test_many_lander_environments_side_by_side_each_survey_their_site_once():
    envs = gymnasium.make_vec(ENV_IDS["lander"], 32)
    with patch.object(site, "survey", wraps=site.survey) as survey:
        envs.reset(seed=1200)
        observations, *_ = envs.step(np.zeros(envs.num_envs, int))
    assert survey.call_count == envs.num_envs
    assert len(np.unique(observations, axis=0)) == envs.num_envs
