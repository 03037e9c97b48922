"""The look that each person keeps for the evening."""

from collections import Counter
from collections.abc import Collection

from arena.engine.contestant import Contestant
from arena.engine.looks import PEOPLES_FACES
from arena.league.roster import Roster


class OwnLooks:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._given: dict[str, int] = {}  # by contestant

    def of(self, person: Contestant, in_use: Collection[int | None]) -> int:
        """They change it only if there are more people than looks, and someone who is there has theirs."""
        look = self._given.get(person.id)
        if look is None or look in in_use:
            self._given = {each: own for each, own in self._given.items() if self._roster.find(each)}
            owners = Counter(self._given.values())
            look = min(range(len(PEOPLES_FACES)), key=lambda each: (each in in_use, owners[each]))
        self.give(person, look)
        return look

    def hand_over(self, person: Contestant, to: Contestant) -> None:
        """Unless they have one already."""
        if to.id not in self._given and person.id in self._given:
            self._given[to.id] = self._given.pop(person.id)

    def give(self, person: Contestant, look: int) -> None:
        self._given[person.id] = look
