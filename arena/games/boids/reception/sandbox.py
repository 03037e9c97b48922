"""The endless match that teams fly in between scored ones. It runs while it has a team."""

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch, Player
from arena.engine.purpose import PRACTICE
from arena.engine.reception import GameHost
from arena.games.boids.level import Settings


class Sandbox:
    def __init__(self, host: GameHost[Settings]) -> None:
        self._host = host
        self._level = host.lobby.level_name if host.lobby.level.endless else "sandbox"

    def enter(self, player: Player) -> None:
        """The newest endless match, or a new one. A host that starts scored matches by itself has none."""
        if self._host.starts_matches:
            return
        match = next((match for match in reversed(self._host.matches) if match.setup.level.endless), None)
        if match is None:
            self._host.play([player], PRACTICE, self._level)
        elif _headcount(match) < match.setup.level.teams:
            self._host.add_to(match, player)
        else:
            raise Refusal(f"the sandbox is full, with {match.setup.level.teams} teams")

    def leave(self, player: Player) -> None:
        match = player.match
        self._host.left(player)
        if match and match.setup.level.endless and not _headcount(match):
            self._host.stop(match)


def _headcount(match: AnyMatch) -> int:
    return sum(player.match is match for player in match.players)
