"""What a tournament's games are played under: the plan's own settings, whichever host resumes it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS
from arena.engine.setup import Level, Settings
from arena.host.settings import read_settings
from arena.league import formats
from arena.league.plan import Plan
from arena.store.bots import find_bot

if TYPE_CHECKING:
    from arena.host.host import Host


class Terms(NamedTuple):
    level_name: str
    level: Level
    settings: Settings


def read_terms(host: Host, plan: Plan) -> dict[str, Terms]:
    """By game. Refuses a plan that cannot be played."""
    terms = {}
    for game, wanted in plan.levels.items():
        venue = host.venue(game)
        settings = read_settings(venue.game, plan.settings)
        name = venue.shelf.name_of(wanted or settings.level)
        terms[game] = Terms(name, venue.shelf.level(name), settings)
        if terms[game].level.endless:
            raise Refusal(f"The level {name} never ends; choose one with a result.")
    formats.check(plan, seats_by_game(terms))
    for source in (entrant.sources[game] for entrant in plan.entrants for game in terms):
        if source.kind == "house" and source.value not in SKILLS:
            raise Refusal(f"{source.value!r:.40} is not a house bot's skill.")
    return terms


def seats_by_game(terms: dict[str, Terms]) -> dict[str, range]:
    return {game: each.level.seats for game, each in terms.items()}


def check_plan(host: Host, plan: Plan) -> None:
    """Before it begins. Later, a bot whose folder has gone only forfeits."""
    read_terms(host, plan)
    for game, source in ((game, entrant.sources[game]) for entrant in plan.entrants for game in plan.levels):
        if source.kind == "folder":
            find_bot(source.value, game, host.options.data_dir)
