"""When the sandbox runs, and when scored matches start with nobody there to start them."""

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.players import HouseBot, Player
from arena.engine.reception import Timer, Venue
from arena.games.boids.level import Settings

SANDBOX = "sandbox"
WAIT_FOR_MORE_SECONDS = 2.0
WAIT_FOR_A_RIVAL_SECONDS = 10.0


def headcount(match: AnyMatch) -> int:
    return sum(player.match is match for player in match.players)


class Schedule:
    def __init__(self, venue: Venue[Settings]) -> None:
        self._venue = venue
        chosen, endless = venue.settings.level, venue.lobby.level.endless
        self._sandbox_level = chosen if chosen and endless else SANDBOX
        self._scored_level_chosen = bool(chosen) and not endless
        self._wait: float | None = None
        self._timer: Timer | None = None

    @property
    def _automatic(self) -> bool:
        return self._scored_level_chosen and not self._venue.attended

    def admit_to_sandbox(self, player: Player) -> None:
        """Into the newest endless match, or a new one. A host that only runs scored matches has none."""
        if self._automatic:
            return
        sandbox = next((match for match in reversed(self._venue.matches) if match.setup.level.endless), None)
        if sandbox is None:
            self._venue.play([player], self._sandbox_level)
        elif headcount(sandbox) < sandbox.setup.level.teams:
            self._venue.join(sandbox, player)
        else:
            raise Refusal(f"the sandbox is full, with {sandbox.setup.level.teams} teams")

    def lobby_changed(self) -> None:
        wait = self._wait_before_start()
        if wait != self._wait:
            if self._timer:
                self._timer.cancel()
            self._wait = wait
            self._timer = None if wait is None else self._venue.later(wait, self._start)

    def _wait_before_start(self) -> float | None:
        entrants = sum(not isinstance(player, HouseBot) for player in self._venue.lobby.seated)
        if not self._automatic or not entrants:
            return None
        if entrants > 1:
            return WAIT_FOR_MORE_SECONDS
        # Those now playing will be its rivals when they come back.
        return None if self._venue.matches else WAIT_FOR_A_RIVAL_SECONDS

    def _start(self) -> None:
        self._wait = self._timer = None
        if self._wait_before_start() is not None:
            self._venue.start()
