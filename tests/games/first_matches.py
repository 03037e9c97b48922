"""What the tests of several games' party levels share."""

from dataclasses import replace

from arena.bench.newcomer import Newcomer, first_match
from arena.engine.players import Person
from arena.games import find_game
from arena.store.levels import level_files
from tests.support.play import NO_USER_DATA, setup_for


def level_names(name):
    return list(level_files(find_game(name), NO_USER_DATA))


def short_levels(name):
    game = find_game(name)
    return [*game.party_levels, game.mixed_level]


def briefing_of(name, level):
    setup = setup_for(name, level)
    return find_game(name).briefing(setup.level, setup.settings)


def words_of(name, level):
    briefing = briefing_of(name, level)
    return " ".join([briefing.goal, *briefing.tips])


def friendly_matches(name, seeds, *, idle=False, script=None):
    """Each one's (won, seconds of play), against `easy`. A `script` stands in for the game's newcomer."""
    game = find_game(name)
    game = replace(game, newcomer=script or game.newcomer)
    level = setup_for(name, game.party_levels[0]).level
    person = Person if idle else Newcomer
    return [first_match(game, level, str(seed), person(""), "easy") for seed in range(seeds)]


def share_won(matches):
    return sum(won for won, _ in matches) / len(matches)
