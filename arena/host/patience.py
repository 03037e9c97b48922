"""How much lateness a flat-out match overlooks in one bot, and when it checks for stray commands.

A busy PC makes any bot late now and then, and that must not change a result. Lateness that is the bot's
own soon uses all this up, and from then on the match is played in real time.
"""

from math import ceil

SPARE_SECONDS = 0.25
SPARE_SHARE = 0.02  # of game time, which refills them
MAX_STRAYS = 3
_FIRST_STATES = 3
_STATES_A_CHECK = 128
_STATES_AFTER_A_STRAY = 8
_CHECK_SECONDS = 0.002


class Patience:
    def __init__(self, tick_seconds: float, *, has_pardon: bool) -> None:
        self.has_pardon = has_pardon  # for one answer that takes up to the deadline
        self._tick_seconds = tick_seconds
        self._spare, self._spent_at = SPARE_SECONDS, 0
        self._strays = self._watched_until = 0

    def spare(self, tick: int) -> float:
        """The seconds for which an answer may now be overdue, without the pardon."""
        return min(SPARE_SECONDS, self._spare + SPARE_SHARE * (tick - self._spent_at) * self._tick_seconds)

    def spend(self, overdue: float, tick: int) -> None:
        """In whole ticks, which is what it would have lost in real time."""
        spare = self.spare(tick)
        if overdue > spare and self.has_pardon:
            self.has_pardon = False
        else:
            lost = ceil(overdue / self._tick_seconds) * self._tick_seconds
            self._spare, self._spent_at = max(0.0, spare - lost), tick

    def listening_seconds(self, asked: int, strays: int, response: float) -> float:
        """How long to listen on after an answer. Else a second command would pass for the next answer."""
        if strays > self._strays:
            self._strays, self._watched_until = strays, asked + _STATES_AFTER_A_STRAY
        if asked <= self._watched_until:
            return self._tick_seconds
        is_due = asked <= _FIRST_STATES or asked % _STATES_A_CHECK == 0
        return min(self._tick_seconds, _CHECK_SECONDS + response) if is_due else 0.0
