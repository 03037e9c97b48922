from itertools import combinations
from random import Random

import pytest

from arena.engine.match import Match
from arena.engine.players import Person
from arena.games.bomber import GAME
from arena.games.bomber.bots.field import Field, each
from arena.games.bomber.level import layout_of
from arena.games.bomber.maps import random_map
from tests.games.bomber.helpers import Play, level_of
from tests.games.first_matches import level_names, short_levels, words_of
from tests.support.play import setup_for


@pytest.mark.parametrize("name", level_names("bomber"))
def test_the_briefing_tells_only_of_what_this_level_has(name):
    level, words = setup_for("bomber", name).level, words_of("bomber", name)
    assert f"{level.start.lives} lives" in words
    assert ("last one standing" in words) == (name != "solo")
    assert ("kick" in words) == (name in ("rink", "kickabout"))
    assert ("barrels" in words) == (name in ("barrels", "scramble", "quarry"))
    assert ("power-ups" in words) == (name in ("power", "garden"))


@pytest.mark.parametrize("players", range(2, 17))
def test_on_a_wide_map_everyone_starts_apart_and_can_hide_from_a_first_bomb(players):
    layout = random_map(Random(players), players, crates=1, barrels=0, wide=True)
    field = Field(layout.rows)
    spawns = [field.at(*spawn) for spawn in layout.spawns]
    assert len(spawns) == players and 1.8 < len(layout.rows[0]) / len(layout.rows) < 2.2
    assert min(field.distance(*pair) for pair in combinations(spawns, 2)) >= 4
    for spawn in spawns:
        clearing = field.reachable(spawn, 2)
        assert spawn & field.open and any(clearing & ~field.blast(cell, 3) for cell in each(clearing))


def test_on_the_friendly_level_even_endless_fire_takes_twenty_seconds_to_put_someone_out():
    friendly = setup_for("bomber", GAME.party_levels[0]).level
    start = {"lives": friendly.start.lives, "bombs": 8}
    play = Play(
        level_of("1" + " " * 6 + "2", start=start, shield_ticks=friendly.shield_ticks), dialect="original"
    )
    play.run(2000, dict.fromkeys(range(0, 2000, 5), "drop"))
    assert play.world.is_out(0) and play.now.ticks >= 20 * 30


@pytest.mark.parametrize("name", short_levels("bomber"))
def test_the_walls_end_a_match_with_someone_in_the_very_middle_within_two_minutes(name):
    setup = setup_for("bomber", name)
    match, rows = Match(GAME, setup, [Person("a"), Person("b")]), layout_of(setup).rows
    for walker in match.world.walkers:
        walker.place(len(rows[0]) / 2, len(rows) / 2)
    match.play_out()
    assert setup.level.walls_close_after + 25 < match.ticks / 30 <= 120


def test_the_mixed_level_has_classic_rules():
    level, classic = setup_for("bomber", GAME.mixed_level).level, setup_for("bomber", "duel").level
    assert not level.has_powers and not level.has_barrels and level.shield_ticks == classic.shield_ticks


def test_a_phone_zooms_in_only_on_a_large_map():
    assert GAME.stage(setup_for("bomber", "garden", 16)).close_up
    assert not GAME.stage(setup_for("bomber", "solo", 1)).close_up
