"""What people are told about a game. Light to import, for the window's sake."""

from typing import Literal

from msgspec import Struct

from arena.engine.pad import Button

Skill = Literal["easy", "medium", "hard"]
SKILLS: tuple[Skill, ...] = ("easy", "medium", "hard")


class PageButton(Struct, frozen=True, kw_only=True):
    """A control on the page at the game's own HTTP port, which uses the game's own protocol.

    With a `path`, it GETs that; else it sends `message` to the WebSocket on `port`. `$` stands for what was
    asked, URL-encoded in a path and JSON-encoded in a message.
    """

    label: str
    asks: Literal["seed", "player"]
    path: str = ""
    port: int = 0
    message: str = ""


class Briefing(Struct, frozen=True, kw_only=True):
    """How to play one level. It is worked out from the level's keys, so that it is right for a user's too."""

    goal: str  # how it is won, in up to 60 characters
    tips: tuple[str, ...]  # up to three lines of up to 70 characters
    buttons: dict[Button, str]  # those of the guide's that do something on this level


class Guide(Struct, frozen=True, kw_only=True):
    title: str
    tagline: str  # up to 50 characters
    accent: str  # "#rrggbb"
    buttons: dict[Button, str]  # what each button in use does, in a word or two
    page_buttons: tuple[PageButton, ...] = ()
