"""Commands and snapshots. The fields of what goes on the wire are in the wire's alphabetical order."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

Move = Literal["ACCELERATE", "LEFT", "RIGHT", "MISSILE", "SEEKING", "MINE", "PASS"]
MissileType = Literal["NORMAL", "SEEKING", "MINE"]


class Say(Struct, frozen=True):
    text: str


Command = Move | Say

GRAIN = 1024  # steps to a unit in a replay: about a pixel on a 4K screen


class ShipState(Struct, frozen=True, gc=False, rename="camel"):
    energy: int
    id: int
    rotation: int
    velocity_x: float
    velocity_y: float
    x: float
    y: float


class MissileState(Struct, frozen=True, gc=False, rename="camel"):
    energy: int
    id: int
    owner: int
    rotation: int
    type: MissileType
    velocity_x: float
    velocity_y: float
    x: float
    y: float


class Orb(Struct, frozen=True, gc=False, rename="camel"):
    """A sun, a rock or a pickup."""

    id: int
    radius: float
    velocity_x: float
    velocity_y: float
    x: float
    y: float


Moving = TypeVar("Moving", ShipState, MissileState, Orb)


class Party(Struct, frozen=True, rename="camel", omit_defaults=True, kw_only=True):
    """All that a party level adds."""

    hits: list[int] | None = None  # by seat, in a round with a time limit
    pickups: list[Orb]
    ram: int
    reload: int | None = None  # this, `steal` and `width`, unless they are the classic game's
    rocks: list[Orb]
    steal: int | None = None
    sun_pull: float
    suns: list[Orb]
    thrust: float
    ticks_left: int | None = None  # of a round with a time limit
    width: float | None = None


class Pilot(Struct, frozen=True, gc=False, omit_defaults=True):
    """What the wire does not say of a ship."""

    alive: bool
    wins: int
    hits: int
    speech: str
    thrust_at: int | None  # the round's tick
    fired_at: int | None
    round_hits: int = 0  # counted only where rounds have a time limit


class Snapshot(Struct, frozen=True):
    round: int  # from 1
    tick: int  # of the round, from 1
    rested: int | None  # ticks since the round ended; None while it is on
    ships: list[ShipState]  # by seat, the dead too
    pilots: list[Pilot]
    missiles: list[MissileState]
    party: Party | None


def leader(snapshot: Snapshot) -> int | None:
    """Who wins the round if it ends now: of the living, the one with most hits in it, then most energy."""
    seats = zip(snapshot.ships, snapshot.pilots, strict=True)
    merits = {ship.id: (pilot.round_hits, ship.energy) for ship, pilot in seats if pilot.alive}
    best = max(merits.values(), default=None)
    leaders = [seat for seat, merit in merits.items() if merit == best]
    return leaders[0] if len(leaders) == 1 else None


def coarse(snapshot: Snapshot) -> Snapshot:
    """No more than the eye can see, for a replay."""
    party = snapshot.party
    if party:
        party = replace(party, pickups=_coarse(party.pickups), rocks=_coarse(party.rocks))
    return replace(snapshot, ships=_coarse(snapshot.ships), missiles=_coarse(snapshot.missiles), party=party)


def _coarse(things: list[Moving]) -> list[Moving]:
    return [
        replace(
            each,
            velocity_x=0.0,
            velocity_y=0.0,
            x=round(each.x * GRAIN) / GRAIN,
            y=round(each.y * GRAIN) / GRAIN,
        )
        for each in things
    ]


def place(thing: ShipState | MissileState | Orb) -> complex:
    return complex(thing.x, thing.y)


def velocity(thing: ShipState | MissileState | Orb) -> complex:
    return complex(thing.velocity_x, thing.velocity_y)
