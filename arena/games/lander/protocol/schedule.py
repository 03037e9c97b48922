"""Commands that wait for their tick."""

import math

from arena.games.lander.state import Command

_PLAN_TICKS = 20  # commands that are less far ahead only allow for the network's delay


class Schedule:
    """Holds one merged command a tick at most, so no flood of them can make it outgrow the match."""

    def __init__(self, last_tick: int) -> None:
        self._last_tick = last_tick
        self._next_tick = 0
        self._due: dict[int, Command] = {}

    @property
    def reaches_ahead(self) -> bool:
        return max(self._due, default=0) > self._next_tick + _PLAN_TICKS

    def add(self, tick: float, command: Command) -> None:
        """Of those due on one tick, the last to arrive wins, control by control."""
        due = max(math.ceil(tick), self._next_tick)
        if due <= self._last_tick:
            if earlier := self._due.get(due):
                command = Command(command.engine or earlier.engine, command.rotation or earlier.rotation)
            self._due[due] = command

    def take(self) -> tuple[Command, ...]:
        """Call once a tick."""
        command = self._due.pop(self._next_tick, None)
        self._next_tick += 1
        return (command,) if command else ()
