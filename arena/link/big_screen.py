"""Decides what is on show, for the window's big screen and the browser's front page alike."""

from collections.abc import Callable, Iterable

from arena.engine.clock import Clock, Timer
from arena.link import LIVE_PHASES, MatchInfo, OnShow
from arena.link.league import Tournament
from arena.link.party import Party

PODIUM_SECONDS = 8
HURRIED_PODIUM_SECONDS = 3  # when another match or a board is waiting
DEMO_SECONDS = 30


class BigScreen:
    """It calls `changed` when time alone has made its last choice stale."""

    def __init__(self, games: Iterable[str], clock: Clock, changed: Callable[[], None]) -> None:
        self._games, self._clock, self._changed = list(games), clock, changed
        self._began = clock.now()
        self._shown = OnShow()
        self._podium_since: float | None = None
        self._timer: Timer | None = None

    def choose(
        self, matches: list[MatchInfo], featured: int | None, tournament: Tournament, party: Party
    ) -> OnShow:
        if self._timer:
            self._timer.cancel()
        now = self._clock.now()
        live = [match.id for match in matches if match.phase in LIVE_PHASES and not match.unseen]
        if party.stage != "closed":
            seen = [each for each in party.matches if each in live] or party.matches
            self._shown = OnShow(next((each.id for each in matches if each.id in seen), None), party=True)
            return self._shown
        running = tournament.board and not tournament.board.over
        wanted = [tournament.match] if running else [featured, self._shown.match, *reversed(live)]
        match = next((each for each in wanted if each in live), None)
        if any(each.id == self._shown.match and each.phase == "finished" for each in matches):
            self._podium_since = now if self._podium_since is None else self._podium_since
            seconds = HURRIED_PODIUM_SECONDS if match or tournament.board else PODIUM_SECONDS
            if (left := self._podium_since + seconds - now) > 0:
                self._timer = self._clock.later(left, self._changed)
                return self._shown
        self._podium_since = None
        if match or tournament.board:
            self._shown = OnShow(match, board=match is None)
        else:
            turns, spent = divmod(now - self._began, DEMO_SECONDS)
            self._shown = OnShow(demo=self._games[int(turns) % len(self._games)])
            self._timer = self._clock.later(DEMO_SECONDS - spent, self._changed)
        return self._shown
