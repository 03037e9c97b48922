"""Which games and levels a party's next round may be."""

from collections import Counter
from random import Random

from arena.host.game_host import Games
from arena.league.plan import Plan
from arena.link.party import Choice

_MAX_CHOICES = 3


def next_games(games: Games, plan: Plan) -> list[str]:
    """Every game comes up before any comes again, and none twice running. The first round is drawn."""
    played = Counter(round_.game for round_ in plan.rounds)
    fewest, latest = min(played[name] for name in games), plan.rounds[-1].game if plan.rounds else ""
    fresh = [name for name in games if played[name] == fewest and name != latest]
    dice = Random(f"{plan.seed}/games/{len(plan.rounds)}")
    return dice.sample(fresh, min(len(fresh), _MAX_CHOICES if plan.voting and plan.rounds else 1))


def choice(games: Games, plan: Plan, name: str) -> Choice:
    """A game's first round of the evening is on its friendly level. Later ones take its others in turn."""
    host = games[name]
    game, earlier = (
        host.game,
        plan.earlier_rounds.get(name, 0) + sum(each.game == name and each.over for each in plan.rounds),
    )
    level_name = game.mixed_level if plan.bots(name) else game.party_levels[earlier % len(game.party_levels)]
    level = host.levels.level(level_name)
    return Choice(name, level_name, level.title, game.briefing(level, host.settings).goal)
