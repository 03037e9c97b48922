"""Landers that share one start are drawn apart at first, so that each player can find their own."""

import math

from msgspec.structs import replace

from arena.games.lander.level import Setup
from arena.games.lander.site import shares_start, site_in
from arena.games.lander.state import Snapshot

FAN_TICKS = 480  # by which each is drawn where it is
TRUE_BELOW, FANNED_ABOVE = 70.0, 190.0  # heights over the ground
COLUMNS, PLACES = 8, 24
GAP = (2.4, 2.0)  # across and up, in landers


def fanned_out(setup: Setup, snapshot: Snapshot, size: float) -> Snapshot:
    """`size` is that of a lander's drawing."""
    if snapshot.tick >= FAN_TICKS or setup.seats == 1 or not shares_start(setup.level):
        return snapshot
    ground, columns = site_in(setup).ground, min(setup.seats, COLUMNS)
    size *= (1 + math.cos(math.pi * snapshot.tick / FAN_TICKS)) / 2
    shifts = []
    for seat, lander in enumerate(snapshot.landers):
        height = lander.y - ground.height(lander.x)
        share = size * min(1.0, max(0.0, (height - TRUE_BELOW) / (FANNED_ABOVE - TRUE_BELOW)))
        row, column = divmod(seat % PLACES, columns)
        shifts.append((share * GAP[0] * (column - (columns - 1) / 2), share * GAP[1] * row))
    landers = [
        replace(it, x=it.x + x, y=it.y + y) for it, (x, y) in zip(snapshot.landers, shifts, strict=True)
    ]
    solids = snapshot.solids
    if solids and solids.crates:
        crates = [
            replace(it, x=it.x + x, y=it.y + y) for it, (x, y) in zip(solids.crates, shifts, strict=True)
        ]
        solids = replace(solids, crates=crates)
    return replace(snapshot, landers=landers, solids=solids)
