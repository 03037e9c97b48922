"""Matches without sockets."""

from pathlib import Path

from arena.engine.match import Match
from arena.engine.players import HouseBot
from arena.engine.setup import Setup
from arena.games import find_game
from arena.store.levels import find_level, read_level

NO_USER_DATA = Path(__file__).parent / "nothing here"


def setup_for(name, level="", seats=2, seed="1", **settings):
    game = find_game(name)
    level = read_level(game, find_level(game, level, NO_USER_DATA))
    return Setup(level, game.settings_type(**settings), seed, seats)


def house_match(name, *skills, level="", seed="1", **settings):
    setup = setup_for(name, level, len(skills), seed, **settings)
    return Match(find_game(name), setup, [HouseBot(skill) for skill in skills])
