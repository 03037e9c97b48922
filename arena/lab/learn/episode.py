"""A match that stops whenever a policy has something to answer."""

from collections.abc import Sequence
from operator import index
from typing import Any

import numpy as np

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch, Match, Player
from arena.engine.players import HouseBot
from arena.engine.setup import Level, Settings, Setup
from arena.lab.learn.task import Task

NOT_PLAYING = "no episode is under way; call reset() first"


class Trainee(Player):
    """A seat that a policy fills."""

    kind = "bot"

    def __init__(self, name: str, task: Task) -> None:
        super().__init__(name)
        self._learning = learning = task.learning
        self._codec = learning.codec()
        self._indices = range(len(learning.actions))
        self._view: Any = None
        self._commands: Sequence[Any] = ()
        self._merit = 0.0
        self.done = False

    def act(self, action: Any) -> None:
        try:
            valid = self._is_point(action) if self._learning.continuous else index(action) in self._indices
        except (TypeError, ValueError):
            valid = False
        if not valid:
            raise Refusal(f"an action is {self._learning.action_form}, not {action!r}")
        if self._view is not None:
            self._commands = self._codec.commands(self._view, action)

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        commands, self._commands = self._commands, ()
        return commands

    def observe(self, match: AnyMatch) -> bool:
        """Whether there is news for the policy: a view, or the end of its play."""
        world = match.world
        self._view = match.game.view(match.setup, match.snapshot, self.seat)
        self.done = world.result is not None or (world.is_out(self.seat) and not self._learning.respawns)
        return self.done or self._view is not None

    def report(self, match: AnyMatch) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """What `step` returns. A game's own time limit is one of its rules, so nothing is truncated."""
        merit = self._learning.merit(match.world, match.snapshot, self.seat)
        reward, self._merit = merit - self._merit, merit
        if self._view is None:
            observation = np.zeros(len(self._codec.scales), np.float32)
        else:
            observation = self._codec.observe(self._view)
        info = {}
        if self.done and match.result:
            outcome = match.result[self.seat]
            info = {"rank": outcome.rank, "score": outcome.score, "reason": outcome.reason}
        return observation, reward, self.done, False, info

    def _is_point(self, action: Any) -> bool:
        return np.shape(action) == (len(self._indices),) and bool(np.isfinite(action).all())


class Episode:
    def __init__(self, task: Task, setup: Setup[Level, Settings], players: Sequence[Player]) -> None:
        self.match: AnyMatch = Match(task.game, setup, players)
        self.trainees = list(self.match.seated(Trainee))  # those who still play
        self._house_bots = list(self.match.seated(HouseBot))
        self.advance()

    def advance(self) -> None:
        """Play on to the next tick on which the protocol would tell a trainee something."""
        match, news = self.match, False
        while not news:
            if match.world.result is None:
                match.step()
            for trainee in self.trainees:
                news |= trainee.observe(match)
            if match.world.result is None:
                for bot in self._house_bots:
                    bot.think(match)
