"""A throw-away world before a match, in which its people try their buttons."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from arena.engine.match import AnyMatch, Match, Turn
from arena.engine.players import Person
from arena.engine.setup import Setup
from arena.host.channel import Channel

_SEED = "warm-up"  # not the match's own, which would show people what the bots cannot know


class WarmUp:
    """Bots hear nothing of it, and their pieces stand idle."""

    def __init__(self, match: AnyMatch, seconds: float, channel: Channel) -> None:
        self._match, self._seconds_left, self._channel = match, seconds, channel
        self._channel.warm_up = ceil(seconds)
        self._begin_afresh()

    @property
    def is_over(self) -> bool:
        people = self._match.seated(Person)
        return self._seconds_left <= 0 or all(person.is_ready or not person.present for person in people)

    def tick(self, period: float) -> None:
        trial = self._trial
        if trial.result or all(trial.world.is_sidelined(each.seat) for each in self._match.seated(Person)):
            self._begin_afresh()
        self._trial.step()
        self._channel.warm_up = ceil(self._seconds_left)
        self._channel.show_tick(self._trial, period)
        self._seconds_left -= self._match.setup.settings.tick_seconds

    def end(self) -> None:
        for person in self._match.seated(Person):
            person.knows = self._match.setup.level
        self._channel.warm_up = 0
        self._channel.open(self._match)

    def _begin_afresh(self) -> None:
        match, setup = self._match, self._match.setup
        self._trial: AnyMatch = Match(match.game, Setup(setup.level, setup.settings, _SEED, setup.seats), [])
        # They are shown here, but keep their seats in the real match.
        self._trial.players, self._trial.names, self._trial.script = match.players, match.names, self._turns()
        self._channel.open(self._trial)

    def _turns(self) -> Iterator[Turn[Any]]:
        while True:
            people = set(self._match.seated(Person))
            players = self._match.players
            yield Turn([each.commands(self._trial) if each in people else () for each in players], ())
