"""The games, for people who have never played them."""

import pytest

from arena.bench.newcomer import Newcomer
from arena.engine.match import Match
from arena.games import find_game
from tests.games.first_matches import briefing_of, friendly_matches, level_names, share_won, short_levels
from tests.support.play import setup_for

MOST_SEATS = {"pong": 2, "bomber": 16, "boids": 16}
SEEDS = {"pong": 30, "bomber": 30, "boids": 10, "orbit": 12, "lander": 12}
LEVELS = [(name, level) for name in SEEDS for level in level_names(name)]
SHORT_LEVELS = [(name, level) for name in MOST_SEATS for level in short_levels(name)]


@pytest.mark.parametrize(("name", "level"), LEVELS)
def test_a_briefing_fits_its_panel_and_only_the_friendly_level_is_the_easiest(name, level):
    game, briefing = find_game(name), briefing_of(name, level)
    assert 0 < len(briefing.goal) <= 60
    assert 0 < len(briefing.tips) <= 3 and max(map(len, briefing.tips)) <= 70
    assert briefing.buttons and briefing.buttons.keys() <= game.guide.buttons.keys()
    assert (setup_for(name, level).level.difficulty == 1) == (level == game.party_levels[0])


@pytest.mark.parametrize(("name", "level"), SHORT_LEVELS)
def test_a_party_level_seats_everyone_and_newcomers_end_it_within_two_minutes(name, level):
    setup = setup_for(name, level)
    assert setup.level.seats == range(2, MOST_SEATS[name] + 1)
    match = Match(find_game(name), setup, [Newcomer(""), Newcomer("")])
    match.play_out()
    assert 20 <= match.ticks * setup.settings.tick_seconds <= 120


@pytest.mark.parametrize("name", SEEDS)
def test_a_newcomer_wins_some_first_matches_and_loses_some(name):
    """So few seeds cannot show 35 to 65%; `arena bench` does."""
    assert 0.25 <= share_won(friendly_matches(name, SEEDS[name])) <= 0.75


@pytest.mark.parametrize("name", SEEDS)
def test_someone_who_presses_nothing_loses_but_not_for_twenty_seconds(name):
    matches = friendly_matches(name, SEEDS[name] // 3, idle=True)
    assert share_won(matches) <= 0.1
    assert min(seconds for _, seconds in matches) >= 20
