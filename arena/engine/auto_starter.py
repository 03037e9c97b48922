"""Applies a game's `AutoStart` rule to its lobby."""

from collections.abc import Callable

from arena.engine.auto_start import AutoStart
from arena.engine.clock import Alarm, Clock
from arena.engine.lobby import Lobby
from arena.engine.match import Player
from arena.engine.remote import Remote


class AutoStarter:
    def __init__(self, rule: AutoStart, lobby: Lobby, clock: Clock, start: Callable[[], object]) -> None:
        self._rule, self._lobby, self._clock, self._start = rule, lobby, clock, start
        self._alarm = Alarm(clock)
        self._wait: float | None = None  # that the alarm was set for
        self._seen: set[Player] = set()

    def applies(self, is_attended: bool) -> bool:
        return self._rule != AutoStart() and not is_attended

    def check(self, is_attended: bool, running: int) -> None:
        """Call it when the lobby, the organiser's presence or the number of its running matches changes."""
        if self._rule == AutoStart():
            return
        rule, seated = self._rule, self._lobby.seated
        contestants = [player for player in seated if player.kind != "house" and player.present]
        newcomers = [player for player in contestants if player not in self._seen]
        may_start = bool(contestants) and running < rule.at_once
        self._seen = set(seated) if may_start else set()
        if may_start and self._has_enough(newcomers if is_attended else contestants, is_attended):
            self._start_now()
            return
        wait = None
        if may_start and not is_attended:
            # Those who are playing will be a lone player's rivals when they come back.
            wait = rule.after_second_join if len(contestants) > 1 else None if running else rule.alone
            wait = rule.after_last_join or wait
        if wait != self._wait or (newcomers and rule.after_last_join):
            self._wait = wait
            self._alarm.cancel()
            if wait:
                self._alarm.set(self._clock.now() + wait, self._start_now)

    def _has_enough(self, arrivals: list[Player], is_attended: bool) -> bool:
        rule, lobby = self._rule, self._lobby
        present = sum(player.present for player in lobby.seated)
        wanted = rule.players or (None if is_attended else rule.unattended)
        if wanted and present >= min(wanted, lobby.capacity) and not any(map(_is_launched, lobby.seated)):
            return True
        # A bot that joins again at once must not snatch the results away from those who just played.
        resting = is_attended and any(each.kind == "person" and each.has_sat for each in lobby.seated)
        by_itself = any(each.kind == "bot" and not _is_launched(each) for each in arrivals)
        return rule.bot_fills and len(lobby.seats) == lobby.capacity and by_itself and not resting

    def _start_now(self) -> None:
        self._alarm.cancel()
        self._wait, self._seen = None, set()
        self._start()


def _is_launched(player: Player) -> bool:
    """Whoever launched it starts its matches. Else one that crashes would be launched again without end."""
    return isinstance(player, Remote) and bool(player.contact.namespace)
