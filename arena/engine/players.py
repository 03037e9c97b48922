"""People and house bots."""

from collections.abc import Sequence
from typing import Any

from arena.engine.contestant import HOUSE
from arena.engine.guide import Skill
from arena.engine.match import AnyMatch, Player
from arena.engine.pad import Button, Pad
from arena.engine.setup import Level


class Person(Player):
    kind = "person"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.is_ready = False  # for the next match, or for its warm-up to end
        self.knows: Level | None = None  # from their latest warm-up
        self._held: frozenset[Button] = frozenset()
        self._pressed: frozenset[Button] = frozenset()

    def hold(self, buttons: frozenset[Button]) -> None:
        self._pressed |= buttons - self._held
        self._held = buttons

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        self._pressed, self.is_ready = frozenset(), False

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        # A tap during the countdown is not an order for the first tick.
        pressed, self._pressed = self._pressed if match.ticks else frozenset(), frozenset()
        return match.game.controls(match.setup, Pad(self._held | pressed, pressed), match.snapshot, self.seat)


class HouseBot(Player):
    kind = "house"

    def __init__(self, skill: Skill, *, stand_in: bool = False) -> None:
        super().__init__("")
        self.stand_in = stand_in  # gives up its lobby seat to the next player who comes
        self.suits_rivals = stand_in  # its lobby sets its skill, until the organiser does
        self.set_skill(skill)

    def set_skill(self, skill: Skill) -> None:
        self.skill, self.contestant, self.name = skill, HOUSE[skill], HOUSE[skill].name

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        self._decide = match.game.house_bots[self.skill](match.setup.random(f"house bot {seat}"))
        self._decided: Sequence[Any] = ()

    def think(self, match: AnyMatch) -> None:
        view = match.game.view(match.setup, match.snapshot, self.seat)
        if view is not None:
            self._decided = self._decide(view)

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        decided, self._decided = self._decided, ()
        return decided
