"""One policy, first in the Gymnasium environment and then as a socket bot.

python -m examples.orbit_policy                   plays a match against a house bot
python -m examples.orbit_policy HOST [PORT]       joins a running Arena
"""

import json
import socket
import sys
from collections.abc import Callable

import msgspec

from arena.engine.learning import Observation
from arena.games.orbit.learning import LEARNING, OrbitCodec
from arena.games.orbit.protocol import PORT, View

Policy = Callable[[Observation], int]

FEATURES = list(OrbitCodec.scales)
BEHIND = -0.1
SPARE_ENERGY = 0.4


def sniper(observation: Observation) -> int:
    """Fires seekers while the sun cannot swallow them. A trained network goes here."""
    seen = dict(zip(FEATURES, observation, strict=True))
    clear_shot = seen["sun0.ahead"] < BEHIND and seen["energy"] > SPARE_ENERGY
    return LEARNING.actions.index("SEEKING" if clear_shot else "PASS")


def rehearse(policy: Policy) -> None:
    from arena.lab.learn import ArenaEnv  # only this half needs the `learn` extra

    env = ArenaEnv("orbit", opponents="easy")
    observation, info = env.reset(seed=1)
    over = False
    while not over:
        observation, _, over, _, info = env.step(policy(observation))
    print(f"rank {info['rank']}: {info['reason']}")


def play(policy: Policy, host: str, port: int = PORT) -> None:
    codec, alive = OrbitCodec(), True
    with socket.create_connection((host, port)) as link, link.makefile("rb") as lines:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.sendall(b"NAME policy\n")
        for line in lines:
            message = json.loads(line)
            if message["messagetype"] != "stateupdate":
                alive = message["messagetype"] != "dead"
            elif alive:
                view = msgspec.convert(message["gamestate"], View)
                (move,) = codec.commands(view, policy(codec.observe(view)))
                link.sendall(f"{move}\n".encode())
            else:
                link.sendall(b"PASS\n")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play(sniper, sys.argv[1], *map(int, sys.argv[2:3]))
    else:
        rehearse(sniper)
