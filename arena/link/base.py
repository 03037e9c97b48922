from typing import Annotated

from msgspec import Meta, Struct

MAX_SLOTS = 8

Slot = Annotated[int, Meta(ge=0, lt=MAX_SLOTS)]  # one of the people at a screen


class Message(Struct, frozen=True, tag=True):
    """Its "type" key is the class's name."""


class Order(Message, frozen=True):
    """A message that the host takes from the organiser alone."""
