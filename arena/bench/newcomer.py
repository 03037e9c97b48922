"""First matches against `easy`, of a modelled newcomer and of someone who presses nothing."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from arena.engine.game import AnyGame
from arena.engine.match import AnyMatch, Match
from arena.engine.pad import Button
from arena.engine.players import HouseBot, Person
from arena.engine.setup import Level, Setup

DELAY_SECONDS = 0.25
_GLANCE_SECONDS = 0.05, 0.2  # between one change of mind and the next
_MISSED = 0.08  # the share of glances after which the fingers stay as they were
_WRONG = 0.04  # and after which one button is wrong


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


def first_match(game: AnyGame, level: Level, seed: str, person: Person) -> tuple[bool, float]:
    """Whether the person won outright, and for how many seconds they had something to do."""
    settings = game.settings_type()
    match: AnyMatch = Match(game, Setup(level, settings, seed, 2), [person, HouseBot("easy")])
    played = 0
    while match.result is None:
        played += not match.world.is_sidelined(0)
        match.step()
        match.think()
    return match.result[0].rank < match.result[1].rank, played * settings.tick_seconds
