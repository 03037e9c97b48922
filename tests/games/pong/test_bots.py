from collections import deque

import pytest

from arena.engine.guide import SKILLS
from arena.games.pong import GAME
from arena.games.pong.bots.forecast import Arrival, fly
from arena.games.pong.protocol import view
from arena.games.pong.state import Launch
from tests.games.pong.support import step, world_with
from tests.support.play import house_match, setup_for


@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("hard", "medium")])
def test_each_skill_beats_the_one_below(better, worse):
    wins = 0
    for game in range(20):
        seat = game % 2
        skills = (worse, better) if seat else (better, worse)
        wins += house_match("pong", *skills, seed=str(game)).play_out()[seat].rank == 1
    assert wins >= 15


@pytest.mark.parametrize("level", ["classic", "pinball"])
@pytest.mark.parametrize("skill", SKILLS)
def test_house_bots_keep_to_the_message_limit(skill, level):
    match, recent = house_match("pong", skill, "medium", level=level), deque(maxlen=100)
    match.on_tick = lambda turn: recent.append(len(turn.commands[0]))
    while match.result is None and match.ticks < 3000:
        match.step()
        match.think()
        assert sum(recent) <= 20


@pytest.mark.parametrize("seed", "1234")
def test_a_forecast_is_exactly_what_the_world_does(seed):
    world = world_with(seed=seed)
    arrival = fly(world.level, Arrival(0, *world.snapshot().ball))
    step(world, times=arrival.tick - 1)
    assert world.snapshot().ball == arrival[1:]


@pytest.mark.parametrize("skill", ["medium", "hard"])
def test_a_missile_is_dodged_even_when_the_ball_comes_just_behind_it(skill):
    setup, world = setup_for("pong"), world_with(ball=(340, 265, -3.5, 0))
    world.paddles[1].stock = 1
    bot, kinds = GAME.house_bots[skill](setup.random("bot")), step(world, right=[Launch()])
    while world.tick < 100 and world.result is None:
        seen = view(setup, world.snapshot(), 0)
        kinds += step(world, bot(seen) if seen else ())
    assert kinds == ["launch", "return"]
