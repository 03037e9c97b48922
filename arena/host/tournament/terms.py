"""What a tournament's matches are played under: its own settings and levels, whichever host resumes it."""

from typing import NamedTuple

import msgspec

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS
from arena.engine.setup import Level, Settings
from arena.host.game_host import GameHost, Games
from arena.league import formats
from arena.league.results import Progress
from arena.store.settings import read_settings


class Terms(NamedTuple):
    host: GameHost
    level: Level
    settings: Settings


def read_terms(games: Games, progress: Progress) -> dict[str, Terms]:
    """By game. Refuses a plan that cannot be played. `progress` gains a copy of each level that it lacks."""
    plan, terms = progress.plan, {}
    for game, wanted in plan.levels.items():
        host = games[game]
        settings = read_settings(host.game, plan.settings)
        if (key := f"level {game}") not in progress.copies:
            host.reload_levels()
            level = host.levels.level(name := host.levels.name_of(wanted or settings.level))
            if level.endless:
                raise Refusal(f"The level {name} never ends; choose one with a result.")
            progress.copies[key] = msgspec.json.encode(level).decode()
        terms[game] = Terms(
            host, msgspec.json.decode(progress.copies[key], type=host.game.level_type), settings
        )
    formats.check(plan, {game: each.level.seats for game, each in terms.items()})
    for source in (entrant.sources[game] for entrant in plan.entrants for game in terms):
        if source.kind == "house" and source.value not in SKILLS:
            raise Refusal(f"{source.value!r:.40} is not a house bot's skill.")
    return terms
