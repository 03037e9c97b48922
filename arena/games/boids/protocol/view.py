"""What a brain is told each tick, in the form that house bots get it."""

from msgspec import Struct

from arena.games.boids.level import Setup
from arena.games.boids.state import Circle, Field, Flock, Snapshot


class View(Struct, frozen=True):
    flock: Flock
    rivals: dict[int, Flock]  # by seat; none in the sandbox
    field: Field
    nest: Circle | None
    ticks_left: int | None  # None in the sandbox
    easy_catch_up_speed: float | None  # the level's


def view(setup: Setup, snapshot: Snapshot, seat: int) -> View | None:
    flock, field = snapshot.flocks[seat], snapshot.field
    if flock is None:
        return None
    others = [] if setup.level.endless else enumerate(snapshot.flocks)
    rivals = {other: rival for other, rival in others if rival and other != seat}
    nest = field.nests[seat] if field.nests else None
    return View(flock, rivals, field, nest, snapshot.ticks_left, setup.level.easy_catch_up_speed)
