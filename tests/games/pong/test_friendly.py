import json

import pytest
from msgspec.structs import replace

from arena.engine.scene import Tag
from arena.games.pong import GAME
from arena.games.pong.level import STEPS_A_SECOND
from arena.games.pong.protocol import Narrator
from tests.games.first_matches import briefing_of, friendly_matches, level_names, share_won, words_of
from tests.games.pong.support import step, world_with
from tests.games.pong.test_party import miss
from tests.support.play import setup_for


@pytest.mark.parametrize("name", level_names("pong"))
def test_the_briefing_tells_of_this_levels_points_and_missiles(name):
    level, briefing = setup_for("pong", name).level, briefing_of("pong", name)
    assert ("One point wins" if level.points == 1 else f"First to {level.points} wins") in briefing.goal
    assert ("a" in briefing.buttons) == ("missile" in words_of("pong", name)) == (level.missiles.stock > 0)


def test_someone_who_only_follows_the_ball_wins_some_first_matches():
    def follower(setup, seat, dice):
        height = setup.level.paddles.height

        def intend(seen):
            gap = seen.ball[1] - seen.sides[seat].y - height / 2
            return frozenset({"down" if gap > 0 else "up"} if abs(gap) > height / 8 else ())

        return intend

    assert 0.15 <= share_won(friendly_matches("pong", 30, script=follower)) <= 0.65


def test_a_tiebreak_is_played_only_at_an_equal_score_and_ends_with_a_point():
    setup, world = setup_for("pong", "rally"), world_with("rally")
    world.tick = setup.level.seconds * STEPS_A_SECOND
    step(world)
    assert world.result is None
    assert GAME.scene(setup, world.snapshot()).status == "Next point wins"
    miss(world)
    step(world)
    assert [(outcome.rank, outcome.score) for outcome in world.result] == [(2, 0), (1, 1)]


def test_a_tiebreak_ends_with_the_levels_minutes():
    world = world_with("rally")
    world.tick = 120 * STEPS_A_SECOND - 1
    step(world)
    assert sorted(outcome.rank for outcome in world.result) == [1, 2]


def test_the_mixed_level_has_classic_physics_and_states_and_no_missiles():
    level = setup_for("pong", GAME.mixed_level).level
    assert not replace(level, points=1, classic_states=False).is_party and not level.missiles.stock
    state = Narrator(level, 0, ("a", "b"), 0).state(world_with(GAME.mixed_level).snapshot())
    assert list(json.loads(state)["data"]) == ["time", "left", "right", "ball", "conf"]


def test_each_end_has_its_players_name_and_the_status_says_what_wins():
    scene = GAME.scene(setup_for("pong"), world_with().snapshot())
    assert [(tag.seat, tag.x > 320) for tag in scene.shapes if isinstance(tag, Tag)] == [
        (0, False),
        (1, True),
    ]
    assert scene.status == "One point wins"
