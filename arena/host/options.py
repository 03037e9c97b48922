from dataclasses import dataclass, field
from pathlib import Path

from arena.store.paths import default_data_dir

FLAT_OUT_DEADLINE = 3.0  # long enough for a bot that warms up on its first state


@dataclass(frozen=True, kw_only=True)
class HostOptions:
    lan: bool = False
    port_offset: int = 0
    data_dir: Path = field(default_factory=default_data_dir)
    seed: str = ""
    speed: float = 1.0
    lockstep: bool = False
    deadline: float = 1.0  # seconds that a tick waits for answers in lockstep; 0 waits for ever
    trace: bool = False  # log every message to and from a bot
    is_driven: bool = False  # by a window or a command, which starts the matches
    logs_to_terminal: bool = True
    keeps_results: bool = True
    keeps_replays: bool = True
    settings: tuple[str, ...] = ()  # each GAME.KEY=VALUE
    flags: tuple[str, ...] = ()  # the original servers' own, as typed
