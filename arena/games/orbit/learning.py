"""Orbit for a learning policy."""

from cmath import rect
from collections.abc import Iterable, Sequence
from typing import get_args

from arena.engine.learning import Codec, Learning, lead, numbered, slots
from arena.games.orbit.laws import CLASSIC_SUN, SUN_RADIUS, TOP_SPEED, radians
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, Moving, Snapshot, place, velocity

HIT_REWARD = 0.02  # a round is worth 1

MOTION = {"ahead": 1.0, "right": 1.0, "v.ahead": TOP_SPEED, "v.right": TOP_SPEED}
SHIP = {**MOTION, "energy": 1000.0}
MISSILE = {**MOTION, "seeking": 1.0}
ORB = {**MOTION, "radius": SUN_RADIUS}
RIVALS_SEEN = 3
MISSILES_SEEN = 6
ORBS_SEEN = 2

_MOVES: tuple[Move, ...] = get_args(Move)


class OrbitCodec(Codec[View, Move]):
    """Other things are as the pilot sees them: nearest first, and measured from the ship along its nose."""

    scales = {
        "x": 1,
        "y": 1,
        "nose.x": 1,
        "nose.y": 1,
        "v.ahead": TOP_SPEED,
        "v.right": TOP_SPEED,
        "energy": 1000,
        **numbered("rival", RIVALS_SEEN, SHIP),
        **numbered("missile", MISSILES_SEEN, MISSILE),
        **numbered("sun", ORBS_SEEN, ORB),
        **numbered("rock", ORBS_SEEN, ORB),
        **numbered("pickup", ORBS_SEEN, ORB),
    }

    def read(self, view: View) -> Sequence[float]:
        you, party = view.you, view.party
        here, speed, nose = place(you), velocity(you), rect(1, radians(you.rotation))

        def nearest(things: Iterable[Moving], count: int) -> list[tuple[Moving, tuple[float, ...]]]:
            found: list[tuple[Moving, tuple[float, ...]]] = []
            for thing in sorted(things, key=lambda thing: abs(place(thing) - here))[:count]:
                offset, drift = (place(thing) - here) / nose, (velocity(thing) - speed) / nose
                found.append((thing, (offset.real, offset.imag, drift.real, drift.imag)))
            return found

        hostile = (missile for missile in view.missiles if missile.owner != you.id)
        rivals = [(*motion, ship.energy) for ship, motion in nearest(view.others, RIVALS_SEEN)]
        missiles = [(*motion, it.type == "SEEKING") for it, motion in nearest(hostile, MISSILES_SEEN)]
        readings = [you.x, you.y, nose.real, nose.imag, (speed / nose).real, (speed / nose).imag, you.energy]
        readings += slots(rivals, RIVALS_SEEN, SHIP) + slots(missiles, MISSILES_SEEN, MISSILE)
        for orbs in (party.suns, party.rocks, party.pickups) if party else ([CLASSIC_SUN], [], []):
            seen = [(*motion, orb.radius) for orb, motion in nearest(orbs, ORBS_SEEN)]
            readings += slots(seen, ORBS_SEEN, ORB)
        return readings

    def commands(self, view: View, action: int) -> Sequence[Move]:
        return (_MOVES[action],)


def merit(world: object, snapshot: Snapshot, seat: int) -> float:
    return lead([pilot.wins + HIT_REWARD * pilot.hits for pilot in snapshot.pilots], seat)


LEARNING = Learning(codec=OrbitCodec, actions=_MOVES, merit=merit, respawns=True)
