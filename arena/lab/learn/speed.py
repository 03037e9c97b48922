"""How fast an environment steps."""

from time import process_time

import gymnasium

_STEPS_A_READING = 200  # asking the clock costs a good part of a step


def steps_a_second(env_id: str, seconds: float) -> float:
    """Of CPU time, through `gymnasium.make`, with random actions. Drawing them counts, and so do resets."""
    with gymnasium.make(env_id) as env:
        actions = env.action_space
        actions.seed(0)
        steps, start = 0, process_time()
        env.reset(seed=0)
        while (spent := process_time() - start) < seconds or not (steps and spent):
            for _ in range(_STEPS_A_READING):
                _, _, terminated, truncated, _ = env.step(actions.sample())
                if terminated or truncated:
                    env.reset()
            steps += _STEPS_A_READING
    return steps / spent
