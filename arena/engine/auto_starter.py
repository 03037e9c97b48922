"""Starts a lobby's match by the game's `AutoStart` rule, and without an organiser, when people are ready."""

from collections.abc import Callable

from arena.engine.auto_start import AutoStart
from arena.engine.clock import Alarm, Clock
from arena.engine.lobby import Lobby
from arena.engine.match import Player
from arena.engine.players import Person
from arena.engine.remote import Remote

READY_WAIT_SECONDS = 15  # for which those who are ready wait for the others


class AutoStarter:
    def __init__(
        self, rule: AutoStart, lobby: Lobby, clock: Clock, start: Callable[[list[Player]], object]
    ) -> None:
        self._rule, self._lobby, self._clock, self._start = rule, lobby, clock, start
        self._alarm = Alarm(clock)
        self._wait: float | None = None  # that the alarm was set for
        self._seen: set[Player] = set()
        self._is_attended = False

    def applies(self, is_attended: bool) -> bool:
        return self._rule != AutoStart() and not is_attended

    def check(self, is_attended: bool, running: int) -> None:
        """Call it when the lobby, the organiser's presence or the number of its running matches changes."""
        rule, self._is_attended = self._rule, is_attended
        willing = self._willing()
        seated = willing[: self._lobby.capacity]
        contestants = [player for player in seated if player.kind != "house"]
        newcomers = [player for player in contestants if player not in self._seen]
        may_start = bool(contestants) and running < rule.at_once
        self._seen = set(seated) if may_start else set()
        has_ready_people = not is_attended and any(player.kind == "person" for player in willing)
        everyone_is_ready = len(willing) == sum(player.present for player in self._lobby.everyone)
        if may_start and (
            (has_ready_people and everyone_is_ready)
            or self._has_enough(seated, newcomers if is_attended else contestants)
        ):
            self._start_now()
            return
        wait = None
        if may_start and not is_attended:
            # Those who are playing will be a lone player's rivals when they come back.
            wait = rule.after_second_join if len(contestants) > 1 else None if running else rule.alone
            wait = READY_WAIT_SECONDS if has_ready_people else rule.after_last_join or wait
        if wait != self._wait or (newcomers and wait == rule.after_last_join):
            self._wait = wait
            self._alarm.cancel()
            if wait:
                self._alarm.set(self._clock.now() + wait, self._start_now)

    def _willing(self) -> list[Player]:
        return [
            player
            for player in self._lobby.everyone
            if player.present and (self._is_attended or not isinstance(player, Person) or player.is_ready)
        ]

    def _has_enough(self, seated: list[Player], arrivals: list[Player]) -> bool:
        rule, capacity = self._rule, self._lobby.capacity
        wanted = rule.players or (None if self._is_attended else rule.unattended)
        if wanted and len(seated) >= min(wanted, capacity) and not any(map(_is_launched, seated)):
            return True
        # A bot that joins again at once must not snatch the results away from those who just played.
        resting = self._is_attended and any(each.kind == "person" and each.has_sat for each in seated)
        by_itself = any(each.kind == "bot" and not _is_launched(each) for each in arrivals)
        return rule.bot_fills and len(seated) == capacity and by_itself and not resting

    def _start_now(self) -> None:
        self._alarm.cancel()
        self._wait, self._seen = None, set()
        self._start(self._willing())


def _is_launched(player: Player) -> bool:
    """Whoever launched it starts its matches. Else one that crashes would be launched again without end."""
    return isinstance(player, Remote) and bool(player.contact.namespace)
