"""`--set GAME.KEY=VALUE`, and the original servers' flags as other spellings of it."""

from collections.abc import Iterator, Sequence

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.setup import Settings
from arena.games import NAMES, find_game
from arena.store.fields import read_fields


def read_settings(game: AnyGame, assignments: Sequence[str]) -> Settings:
    keys = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        game_name, dot, key = name.strip().partition(".")
        if not (equals and dot):
            raise Refusal(f"--set {assignment}: write it as GAME.KEY=VALUE, such as orbit.rounds=2")
        if find_game(game_name).name == game.name:
            keys[key] = value
    try:
        settings: Settings = read_fields(keys, game.settings_type, strict=False)
    except Refusal as refusal:
        raise Refusal(f"{game.name}.{refusal}") from None
    return settings


def respell_flags(flags: Sequence[str]) -> Iterator[str]:
    words = iter(flags)
    for word in words:
        flag, equals, value = word.partition("=")
        game = next((game for game in map(find_game, NAMES) if flag in game.flags), None)
        if game is None:
            raise Refusal(f"{flag} is not an option; --help lists them")
        setting = f"{game.name}.{game.flags[flag]}"
        yield setting if "=" in setting else f"{setting}={value if equals else next(words, '')}"
