"""What shows a game when nobody is playing it: a demonstration by house bots, and a still of the level."""

import secrets

from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.engine.guide import Skill
from arena.engine.match import AnyMatch, Match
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
        self._host, self._matches, self._clock = host, matches, clock
        self._live: LiveMatch | None = None
        self._previewed: tuple[Level, str] | None = None
        self._stills: dict[str, tuple[Level, Channel]] = {}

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
            self.preview.open(self._at_rest(lobby.level, lobby.seed))

    def still(self, name: str) -> list[Channel]:
        """That of a level, unless there is none that loads."""
        try:
            level = self._host.levels.level(name)
        except Refusal:
            return []
        if name not in self._stills or self._stills[name][0] is not level:
            channel = Channel(f"still:{self._host.game.name}/{name}", self._clock)
            channel.open(self._at_rest(level, ""))
            self._stills[name] = level, channel
        return [self._stills[name][1]]

    def _at_rest(self, level: Level, seed: str) -> AnyMatch:
        game, players = self._host.game, [Person(f"Seat {seat + 1}") for seat in range(_seats(level))]
        return Match(game, Setup(level, game.settings_type(), seed or "preview", len(players)), players)

    def _again(self) -> None:
        self._live = None
        self.refresh()


def _seats(level: Level) -> int:
    return max(level.seats[0], min(level.seats[-1], len(_CAST)))
