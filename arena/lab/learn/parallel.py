"""A policy in every seat, for PettingZoo."""

from collections.abc import Mapping
from typing import Any

import gymnasium
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from arena.engine.errors import Refusal
from arena.engine.learning import Observation
from arena.lab.learn.episode import NOT_PLAYING, Episode, Trainee
from arena.lab.learn.task import LevelName, Task


class ParallelArenaEnv(ParallelEnv):  # type: ignore[misc]
    render_mode = None

    def __init__(
        self,
        game: str,
        *,
        level: LevelName = "",
        seats: int | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self._task = task = Task(game, level, seats, settings, wants_rivals=True)
        self._random, _ = seeding.np_random()
        self.metadata = {"name": f"arena_{task.game.name}_v0", "render_modes": []}
        self.features, self.actions = task.features, task.learning.actions
        self.possible_agents = [f"player_{seat}" for seat in range(task.seats)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: task.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: task.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        setup = self._task.setup(seed, self._random)
        self.agents = list(self.possible_agents)
        trainees = [Trainee(agent, self._task) for agent in self.agents]
        self._episode = Episode(self._task, setup, trainees)
        observations = {trainee.name: trainee.report(self._episode.match)[0] for trainee in trainees}
        return observations, {agent: {"seed": setup.seed} for agent in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        """Observations, rewards, terminations, truncations and infos, each by agent."""
        if not self.agents:
            raise gymnasium.error.ResetNeeded(NOT_PLAYING)
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise Refusal(f"there is no action for {', '.join(missing)}")
        episode, agents = self._episode, self.agents
        for trainee in episode.trainees:
            trainee.act(actions[trainee.name])
        episode.advance()
        reports = [trainee.report(episode.match) for trainee in episode.trainees]
        episode.trainees = [trainee for trainee in episode.trainees if not trainee.done]
        self.agents = [trainee.name for trainee in episode.trainees]
        return tuple(dict(zip(agents, part, strict=True)) for part in zip(*reports, strict=True))
