"""One policy against house bots, for Gymnasium."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS, Skill
from arena.engine.learning import Observation
from arena.engine.match import Player
from arena.engine.players import HouseBot
from arena.lab.learn.episode import NOT_PLAYING, Episode, Trainee
from arena.lab.learn.task import LevelName, Task


class ArenaEnv(gymnasium.Env[Observation, Any]):
    def __init__(
        self,
        game: str,
        *,
        level: LevelName = "",
        seats: int | None = None,
        seat: int = 0,
        opponents: Skill | Sequence[Skill] = "medium",
        settings: Mapping[str, Any] | None = None,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise TypeError("Arena's environments do not render; to watch a policy, run it as a socket bot")
        if seats is None and not isinstance(opponents, str):
            seats = len(opponents) + 1
        self._task = task = Task(game, level, seats, settings, wants_rivals=False)
        self._skills = [opponents] * (task.seats - 1) if isinstance(opponents, str) else list(opponents)
        if not set([opponents] if isinstance(opponents, str) else opponents) <= set(SKILLS):
            raise Refusal(f"opponents={opponents!r}: a skill is one of {', '.join(SKILLS)}")
        if len(self._skills) != task.seats - 1:
            raise Refusal(f"opponents={opponents!r}: give one skill, or one for each seat but your own")
        if seat not in range(task.seats):
            raise Refusal(f"seat={seat!r}: the seats are 0 to {task.seats - 1}")
        self._seat = seat
        self._episode: Episode | None = None
        self.features, self.actions = task.features, task.learning.actions
        self.observation_space, self.action_space = task.observation_space(), task.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        setup = self._task.setup(seed, self.np_random)
        self._trainee = Trainee("policy", self._task)
        players: list[Player] = [HouseBot(skill) for skill in self._skills]
        players.insert(self._seat, self._trainee)
        self._episode = Episode(self._task, setup, players)
        return self._trainee.report(self._episode.match)[0], {"seed": setup.seed}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if episode is None:
            raise gymnasium.error.ResetNeeded(NOT_PLAYING)
        trainee = self._trainee
        trainee.act(action)
        episode.advance()
        if trainee.done:
            self._episode = None
        return trainee.report(episode.match)
