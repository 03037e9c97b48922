"""How players appear on screens. A look is a number, which gives a colour, a badge and a person's face."""

import re
from collections.abc import Sequence
from itertools import count

from arena.engine.guide import Skill

# Each face is `assets/art/faces/NAME.svg`.
PEOPLES_FACES = (
    "cat", "fox", "frog", "pig", "duck", "owl", "lion", "panda",
    "koala", "monkey", "penguin", "rabbit", "mouse", "octopus", "bear", "dog",
)  # fmt: skip
BOTS_FACE = "bot"
CHARACTERS: dict[Skill, str] = {"easy": "Pip", "medium": "Bolt", "hard": "Vex"}  # in lower case, their faces

_HOUSE_NAME = re.compile(rf"house:({'|'.join(CHARACTERS)})(?:-\d+)?")


def screen_name(name: str) -> str:
    """A house bot's character, where protocols, exports and the command line say `house:SKILL`."""
    skill = house_skill(name)
    return f"{CHARACTERS[skill]} {name.partition('-')[2]}".rstrip() if skill else name


def house_skill(name: str) -> Skill | None:
    house = _HOUSE_NAME.fullmatch(name)
    return next((skill for skill in CHARACTERS if house and skill == house[1]), None)


def dealt_looks(own: Sequence[int | None], seats: Sequence[int]) -> list[int]:
    """Each player's own look if it has one, or else its seat's, or else the first that is left."""
    dealt: list[int | None] = [None] * len(own)
    taken: set[int] = set()
    for wishes in (own, seats):
        for place, look in enumerate(wishes):
            if dealt[place] is None and look is not None and look not in taken:
                dealt[place] = look
                taken.add(look)
    left = (look for look in count() if look not in taken)
    return [next(left) if look is None else look for look in dealt]
