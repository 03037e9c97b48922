"""When a lobby's match starts with nobody pressing Start. A game states the rule, and the host applies it."""

from dataclasses import dataclass
from math import inf

FULL = inf  # as a number of players: every seat of the level


@dataclass(frozen=True, kw_only=True)
class AutoStart:
    # Whether or not an organiser is there:
    players: float | None = None  # once this many are seated
    bot_fills: bool = False  # once a bot that came by itself takes the last seat
    # Only while none is:
    unattended: float | None = None  # once this many are seated
    after_last_join: float | None = None  # seconds
    after_second_join: float | None = None
    alone: float | None = None  # seconds that one player waits, while no match that could bring rivals runs

    at_once: float = inf  # none starts while this many of the lobby's matches run
