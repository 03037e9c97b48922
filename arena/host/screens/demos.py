"""What shows a game when nobody is playing it: a demonstration by house bots, and a still of the level."""

import secrets

from arena.engine.clock import Clock
from arena.engine.guide import Skill
from arena.engine.match import Match
from arena.engine.players import HouseBot, Person
from arena.engine.purpose import DEMONSTRATION
from arena.engine.request import MatchRequest, Pace
from arena.engine.setup import Level, Setup
from arena.host.channel import Channel
from arena.host.game_host import GameHost
from arena.host.live_match import LiveMatch
from arena.host.matches import Matches

_CAST: tuple[Skill, ...] = ("hard", "medium", "hard", "medium")
_INTERVAL_SECONDS = 1.5


class Demo:
    """Costs nothing while nobody watches."""

    def __init__(self, host: GameHost, matches: Matches, clock: Clock) -> None:
        self.channel = Channel(f"demo:{host.game.name}", clock)
        self.preview = Channel(f"preview:{host.game.name}", clock)
        self._host, self._matches = host, matches
        self._live: LiveMatch | None = None
        self._previewed: tuple[Level, str] | None = None

    def refresh(self) -> None:
        game, lobby = self._host.game, self._host.lobby
        if self._live:
            self._live.pause(not self.channel.watchers)
        elif self.channel.watchers:
            level, seed = self._host.levels.level(game.default_level), secrets.token_hex(4)
            cast = tuple(HouseBot(_CAST[seat % len(_CAST)]) for seat in range(_seats(level)))
            request = MatchRequest(game, level, game.settings_type(), seed, cast, Pace(), DEMONSTRATION)
            self._live = self._matches.play(request, self.channel)
            self._live.concluding.add_done_callback(
                lambda _: self._host.later(_INTERVAL_SECONDS, self._again)
            )
        if self.preview.watchers and self._previewed != (lobby.level, lobby.seed):
            self._previewed = lobby.level, lobby.seed
            players = [Person(f"Seat {seat + 1}") for seat in range(_seats(lobby.level))]
            setup = Setup(lobby.level, game.settings_type(), lobby.seed or "preview", len(players))
            self.preview.open(Match(game, setup, players))

    def _again(self) -> None:
        self._live = None
        self.refresh()


def _seats(level: Level) -> int:
    return max(level.seats[0], min(level.seats[-1], len(_CAST)))
