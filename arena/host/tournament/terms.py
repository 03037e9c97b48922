"""What a tournament's matches are played under: the plan's own settings, whichever host resumes it."""

from typing import NamedTuple

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS
from arena.engine.setup import Level, Settings
from arena.host.game_host import GameHost, Games
from arena.league import formats
from arena.league.plan import Plan
from arena.store.settings import read_settings


class Terms(NamedTuple):
    host: GameHost
    level: Level
    settings: Settings


def read_terms(games: Games, plan: Plan) -> dict[str, Terms]:
    """By game. Refuses a plan that cannot be played."""
    terms = {}
    for game, wanted in plan.levels.items():
        host = games[game]
        settings = read_settings(host.game, plan.settings)
        name = host.levels.name_of(wanted or settings.level)
        terms[game] = Terms(host, host.levels.level(name), settings)
        if terms[game].level.endless:
            raise Refusal(f"The level {name} never ends; choose one with a result.")
    formats.check(plan, {game: each.level.seats for game, each in terms.items()})
    for source in (entrant.sources[game] for entrant in plan.entrants for game in terms):
        if source.kind == "house" and source.value not in SKILLS:
            raise Refusal(f"{source.value!r:.40} is not a house bot's skill.")
    return terms
