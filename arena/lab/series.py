"""A series of games between the same bots, in which each seed is played from every seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS, Skill
from arena.engine.match import AnyMatch, Match
from arena.engine.players import HouseBot
from arena.engine.setup import Level, Settings, Setup, nth_seed
from arena.games import find_game
from arena.host.settings import read_settings
from arena.store.levels import find_level, read_level


@dataclass(frozen=True)
class Fixture:
    game: str
    level_name: str
    setup: Setup[Level, Settings]
    bots: tuple[Skill, ...]
    shift: int  # the seat of the first bot; the others follow it round the table


class Standing(Struct):
    name: str
    rank: int
    score: float


class Report(Struct):
    game: str
    level: str
    seed: int | str
    ticks: int
    state_hash: str
    players: list[Standing]


def plan_series(
    game_name: str,
    bots: Sequence[str],
    games: int,
    seed: str,
    level_name: str,
    assignments: Sequence[str],
    data_dir: Path,
) -> Iterator[Fixture]:
    game = find_game(game_name)
    settings = read_settings(game, assignments)
    level_name = level_name or settings.level or game.default_level
    level = read_level(game, find_level(game, level_name, data_dir))
    if level.endless:
        raise Refusal(f"the level {level_name} never ends; choose one with a result")
    if len(bots) not in level.seats:
        fewest, most = level.seats[0], level.seats[-1]
        wanted = f"{fewest} to {most}" if fewest < most else str(most)
        raise Refusal(f"the level {level_name} takes {wanted} players, not {len(bots)}")
    skills = tuple(map(_skill, bots))
    for number in range(games):
        nth, shift = divmod(number, len(bots))
        yield Fixture(
            game.name, level_name, Setup(level, settings, nth_seed(seed, nth), len(bots)), skills, shift
        )


def play_fixture(fixture: Fixture) -> Report:
    players: list[HouseBot] = []
    for skill in fixture.bots:
        players.append(HouseBot(skill, players))
    seated = players[-fixture.shift :] + players[: -fixture.shift]
    match: AnyMatch = Match(find_game(fixture.game), fixture.setup, seated)
    result = match.play_out()
    seed = fixture.setup.seed
    return Report(
        game=fixture.game,
        level=fixture.level_name,
        seed=int(seed) if seed.isdecimal() and str(int(seed)) == seed else seed,
        ticks=match.ticks,
        state_hash=match.state_hash,
        players=[Standing(bot.name, result[bot.seat].rank, result[bot.seat].score) for bot in players],
    )


def _skill(bot: str) -> Skill:
    for skill in SKILLS:
        if bot.lower() == f"house:{skill}":
            return skill
    raise Refusal(f"{bot!r} is not a bot; use house:easy, house:medium or house:hard")
