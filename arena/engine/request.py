"""All that there is to say to start a match."""

from dataclasses import dataclass
from math import inf

from arena.engine.game import AnyGame
from arena.engine.lobby import stand_in
from arena.engine.match import Player
from arena.engine.purpose import Purpose
from arena.engine.setup import Level, Settings


@dataclass(frozen=True)
class Pace:
    speed: float = 1.0
    lockstep: bool = False
    deadline: float = 1.0  # 0 waits for ever

    @property
    def is_flat_out(self) -> bool:
        """Too fast to watch. If a bot is waited for in vain, the rest is played in real time."""
        return self.speed == inf

    @property
    def predicts(self) -> bool:
        """Whether it skips only idle time, so as to give the result that real time would."""
        return self.is_flat_out and not self.lockstep


def flat_out(deadline: float, *, lockstep: bool) -> Pace:
    """Waiting for ever is for a bot at a breakpoint, and so is always lockstep."""
    return Pace(inf, lockstep or not deadline, deadline)


@dataclass(frozen=True)
class MatchRequest:
    game: AnyGame
    level: Level
    settings: Settings
    seed: str
    players: tuple[Player, ...]  # by seat
    pace: Pace
    purpose: Purpose
    labels: tuple[str, ...] = ()  # as in `Match`
    warm_up: float = 0.0  # the most seconds for which its people try their buttons first


def with_stand_ins(players: list[Player], level: Level) -> tuple[Player, ...]:
    return (*players, *(stand_in() for _ in range(level.seats[0] - len(players))))
