"""Whom results, ratings, tournament entries and page addresses refer to."""

from dataclasses import dataclass
from typing import Literal

from arena.engine.guide import SKILLS
from arena.engine.text import printable

Kind = Literal["person", "bot", "house"]

_HOUSE_PREFIX = "house:"


@dataclass(eq=False)
class Contestant:
    id: str
    name: str
    kind: Kind
    origin: str = ""  # how the host knows it, in words for the organiser
    claim: str | None = ""  # the name that it gave last; None if it is known only from version 1 results
    aliases: frozenset[str] = frozenset()  # other ids that mean it, as after a merge

    @property
    def ids(self) -> set[str]:
        return {self.id, *self.aliases}


HOUSE = {
    skill: Contestant(f"{_HOUSE_PREFIX}{skill}", f"{_HOUSE_PREFIX}{skill}", "house", "Comes with Arena")
    for skill in SKILLS
}


def allowed_name(claim: str) -> str:
    """Fit to show, and not one that could pass for a house bot's."""
    name = printable(claim)
    return printable(f"not {name}") if name.casefold().startswith(_HOUSE_PREFIX) else name
