from typing import Annotated, Literal

from msgspec import Meta, Struct

from arena.engine.guide import Skill

MAX_SLOTS = 8

Slot = Annotated[int, Meta(ge=0, lt=MAX_SLOTS)]  # one of the people at a screen


class Message(Struct, frozen=True, tag=True):
    """Its "type" key is the class's name."""


class Order(Message, frozen=True):
    """A message that the host takes from the organiser alone."""


class PlayerInfo(Struct, frozen=True, gc=False):
    id: int
    seat: int | None  # None in a lobby's queue
    name: str
    kind: Literal["person", "bot", "house"]
    colour: str
    badge: int  # its shape, and one less than its number
    face: str  # its art, such as "faces/fox", to be painted in its colour
    present: bool  # False once it has left, or while its connection is down
    screen: int | None = None  # a person's, as in its `Welcome`
    slot: int | None = None
    skill: Skill | None = None
    stand_in: bool = False
    address: str = ""  # told to the organiser alone
    contestant: str = ""  # its id, which outlasts connections, matches and the host
    aliases: frozenset[str] = frozenset()  # other ids that mean it, such as those that were merged into it
    sent_name: str = ""  # what it calls itself, and so a bot's name in its game's own protocol
    note: str = ""  # in a lobby: such as "Easy house bot", "In line" or "Away"
    ready: bool = False  # a person who has sent `SetReady`, in a lobby or a warm-up
