"""Points, from how a lander ends up."""

import math

from arena.games.lander.ground import Point
from arena.games.lander.level import Level
from arena.games.lander.seeded import round_half_up
from arena.games.lander.state import Lander, Snapshot

BASE_POINTS = 5000
BONUS_TICKS = 4800  # in which the multiplier falls from 2 to 1
CRASH_DIVISOR = 10
# Where there are stars, each of which is worth 1
LANDING_POINTS = 1
BULLSEYE_POINTS = 3


def flag_in(snapshot: Snapshot, planted: Point) -> Point:
    pad = snapshot.solids and snapshot.solids.pad
    return (pad.x, pad.y) if pad else planted


def distance(snapshot: Snapshot, seat: int, planted: Point) -> float:
    """From the flag to a seat's crate, if it has one, or else to its lander."""
    solids = snapshot.solids
    load = solids.crates[seat] if solids and solids.crates else snapshot.landers[seat]
    x, y = flag_in(snapshot, planted) if solids else planted
    return math.hypot(load.x - x, load.y - y)


def score(level: Level, snapshot: Snapshot, seat: int, away: float) -> tuple[int, str]:
    """The points, and the reason for them."""
    lander = snapshot.landers[seat]
    if level.stars:
        return _star_score(lander, snapshot.caught(seat), away, level.bullseye)
    return landing_score(lander, away, level.bullseye)


def _star_score(lander: Lander, caught: int, away: float, bullseye: float) -> tuple[int, str]:
    stars = "1 star" if caught == 1 else f"{caught} stars"
    if lander.crashed or not lander.landed:
        return caught, f"{stars}, {'crashed' if lander.crashed else 'did not land'}"
    if away <= bullseye:
        return caught + BULLSEYE_POINTS, f"{stars}, bullseye +{BULLSEYE_POINTS}"
    return caught + LANDING_POINTS, f"{stars}, landed +{LANDING_POINTS}"


def landing_score(lander: Lander, away: float, bullseye: float) -> tuple[int, str]:
    points = BASE_POINTS - away + lander.fuel
    where = f"{away:.0f} from the flag"
    if lander.crashed:
        points /= CRASH_DIVISOR
        reason = f"crashed {where}: a tenth of the points"
    elif lander.landed and away <= bullseye:
        multiplier = max(1.0, 2 - (lander.down_at or 0) / BONUS_TICKS)
        points *= multiplier
        reason = f"bullseye ×{multiplier:.2f}, {lander.fuel:.0f} fuel left"
    elif lander.landed:
        reason = f"landed {where}, {lander.fuel:.0f} fuel left"
    else:
        reason = f"out of {'time' if lander.fuel else 'fuel'} {where}"
    return round_half_up(max(0.0, points)), reason
