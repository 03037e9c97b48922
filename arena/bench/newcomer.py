"""First matches against `easy`, of a modelled newcomer and of someone who presses nothing."""

import tempfile
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from arena.bench.row import Row
from arena.engine.game import AnyGame
from arena.engine.guide import Skill
from arena.engine.match import AnyMatch, Match
from arena.engine.pad import Button
from arena.engine.players import HouseBot, Person
from arena.engine.setup import Level, Setup
from arena.games import NAMES, find_game
from arena.store.levels import level_files, read_level

DELAY_SECONDS = 0.25
_GLANCE_SECONDS = 0.05, 0.2  # between one change of mind and the next
_MISSED = 0.08  # the share of glances after which the fingers stay as they were
_WRONG = 0.04  # and after which one button is wrong
_MATCHES_A_SECOND = 10  # of `--seconds`
_FIRST_SEED = 70_000  # far from those that the levels were tuned on


class Newcomer(Person):
    """Sees the match late, decides a few times a second, and sometimes slips."""

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        setup = match.setup
        self._dice = setup.random(f"newcomer {seat}")
        self._intend = match.game.newcomer(setup, seat, self._dice)
        self._buttons = list(match.game.briefing(setup.level, setup.settings).buttons)
        self._seen: deque[Any] = deque(maxlen=1 + round(DELAY_SECONDS / setup.settings.tick_seconds))
        self._next_glance = DELAY_SECONDS

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        self._seen.append(match.snapshot)
        if match.ticks * match.setup.settings.tick_seconds >= self._next_glance:
            self._next_glance += self._dice.uniform(*_GLANCE_SECONDS)
            wanted: frozenset[Button] = self._intend(self._seen[0])
            if self._dice.random() < _WRONG:
                wanted ^= {self._dice.choice(self._buttons)}
            if self._dice.random() >= _MISSED:
                self.hold(wanted)
        return super().commands(match)


def first_match(
    game: AnyGame, level: Level, seed: str, person: Person, skill: Skill = "easy"
) -> tuple[bool, float]:
    """Whether the person won outright, and for how many seconds they had something to do."""
    settings = game.settings_type()
    match: AnyMatch = Match(game, Setup(level, settings, seed, 2), [person, HouseBot(skill)])
    played = 0
    while match.result is None:
        played += not match.world.is_sidelined(0)
        match.step()
        match.think()
    return match.result[0].rank < match.result[1].rank, played * settings.tick_seconds


async def newcomer(seconds: float) -> list[Row]:
    """Beside the level and the opponent that external bots get."""
    rows, matches = [], round(seconds * _MATCHES_A_SECOND)
    seeds = [str(_FIRST_SEED + number) for number in range(matches)]
    with tempfile.TemporaryDirectory() as no_user_levels:
        for game in map(find_game, NAMES):
            files, title = level_files(game, Path(no_user_levels)), game.guide.title
            friendly, default = (
                read_level(game, files[each]) for each in (game.party_levels[0], game.default_level)
            )
            against = f"medium on {game.default_level}"
            wins, idle = [], []
            # The baseline takes only every fourth seed.
            kinds: list[tuple[Level, Skill, int]] = [(friendly, "easy", 1), (default, "medium", 4)]
            for level, skill, share in kinds:
                played = [first_match(game, level, seed, Newcomer(""), skill) for seed in seeds[::share]]
                wins.append(100 * mean(won for won, _ in played))
                idle.append(
                    min(first_match(game, level, seed, Person(""), skill)[1] for seed in seeds[:: 4 * share])
                )
            rows.append(Row(f"{title}: a newcomer's wins", "%", wins[0], wins[1], against, "35 to 65"))
            rows.append(
                Row(f"{title}: shortest play of an idler", "s", idle[0], idle[1], against, "at least 20")
            )
    return rows
