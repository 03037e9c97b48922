"""Which level a lobby is on: the organiser's choice, or else one that suits who is there."""

from collections.abc import Sequence

from arena.engine.game import AnyGame
from arena.engine.lobby import is_for_people
from arena.engine.match import Player
from arena.engine.setup import Level
from arena.store.level_list import LevelList


class LobbyLevel:
    def __init__(self, game: AnyGame, levels: LevelList, wanted: str) -> None:
        self.launched_bots = 0  # which count as there, even while they are launched afresh
        self._game, self._levels, self._is_chosen = game, levels, bool(wanted)
        self._name = levels.name_of(wanted)
        self._level = levels.level(self._name)

    def suit(self, players: Sequence[Player]) -> tuple[str, Level]:
        people = sum(player.kind == "person" for player in players)
        if people and not self._is_chosen:
            if is_for_people(players) and not self.launched_bots:
                return self._named(self._game.party_levels[0])
            if people > 1 and len(players) > self._level.seats[-1]:
                name, mixed = self._named(self._game.mixed_level)
                if mixed.seats[-1] > self._level.seats[-1]:
                    return name, mixed
        return self._name, self._level

    def choose(self, name: str) -> None:
        self._name, self._level, self._is_chosen = *self._named(name), True

    def reload(self) -> None:
        """If its file no longer loads, this raises a `Refusal` and keeps the level as it was."""
        self._level = self._levels.level(self._name)

    def _named(self, name: str) -> tuple[str, Level]:
        return name, self._levels.level(name)
