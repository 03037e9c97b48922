"""The hard bot's flying: compare coasting with some dozens of manoeuvres, each a turn and then a burn."""

from cmath import rect
from functools import cache

import numpy as np

from arena.games.orbit.bots.forecast import Forecast, Path, circle
from arena.games.orbit.bots.helm import NO_PLAN, Plan, turn
from arena.games.orbit.laws import COSTS, HIT_ENERGY, HIT_RADIUS, HULL_RADIUS, TURN_DEGREES, radians
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Party, place, velocity

HORIZON = 30
MANOEUVRES = [(0, 0)] + [(turns, burn) for turns in (*range(-9, 10), -12, 12, 16) for burn in (2, 6, 14)]
PRICES = np.array([abs(turns) * COSTS["LEFT"] + burn * COSTS["ACCELERATE"] for turns, burn in MANOEUVRES])
ORBIT_RATE = 0.035  # radians a tick, at a middling energy

SUN_WORTH, ROCK_WORTH, PICKUP_WORTH = -2000.0, -30.0, 80.0
SUN_CLEARANCE, CLEARANCE = 0.05, 0.01
FORECASTS_A_TICK = 3
FORECAST_TICKS = {"NORMAL": 12, "MINE": 12, "SEEKING": 4}  # for how long one is trusted
MOST_ENCOUNTERS = 14


@cache
def swerves() -> Path:
    """How far each manoeuvre takes a ship off its coasting path, at a thrust of 1 and a heading of 0."""
    ticks = np.arange(HORIZON)
    offsets = np.zeros((len(MANOEUVRES), HORIZON), np.complex128)
    for row, (turns, burn) in enumerate(MANOEUVRES):
        since = (ticks - np.arange(abs(turns) + 1, abs(turns) + 1 + burn)[:, None]).clip(0)
        offsets[row] = (
            np.sin(since * ORBIT_RATE).sum(axis=0) / ORBIT_RATE * rect(1, radians(turns * TURN_DEGREES))
        )
    return offsets


class Navigator:
    def __init__(self) -> None:
        self._tick = 0
        self._missiles: dict[int, tuple[int, Path]] = {}  # by id: when its path was forecast, and the path

    def plan(self, view: View, party: Party, forecast: Forecast, own_path: list[complex]) -> Plan:
        loss = -HIT_ENERGY * (1 + 1 / max(len(view.others), 1))
        encounters = [(sun, forecast.sun_radius + SUN_CLEARANCE, SUN_WORTH) for sun in forecast.suns]
        encounters += [(path, HIT_RADIUS + CLEARANCE, loss) for path in self._track(view, forecast, own_path)]
        encounters += [(circle(rock, HORIZON), rock.radius + HULL_RADIUS, ROCK_WORTH) for rock in party.rocks]
        encounters += [(circle(pickup, HORIZON), HIT_RADIUS, PICKUP_WORTH) for pickup in party.pickups]
        paths, radii, worths = zip(*encounters, strict=True)
        offsets = np.array([path[:HORIZON] for path in paths]) - own_path[:HORIZON]
        reach, worth = np.array(radii), np.array(worths)
        gaps = abs(offsets).min(axis=1) - reach
        if not ((gaps < 0) | (worth > 0)).any():
            return NO_PLAN
        near = gaps.argsort(kind="stable")[:MOST_ENCOUNTERS]
        apart = offsets[near] - (swerves() * rect(party.thrust, radians(view.you.rotation)))[:, None]
        meets = (apart.real**2 + apart.imag**2).min(axis=2) < reach[near] ** 2
        outcomes = (meets * worth[near]).sum(axis=1) - PRICES
        best = int(outcomes.argmax())
        turns, _ = MANOEUVRES[best]
        return Plan(outcomes[best] - outcomes[0], turn(turns) if turns else "ACCELERATE")

    def _track(self, view: View, forecast: Forecast, own_path: list[complex]) -> list[Path]:
        """The paths of rivals' missiles. Each tick renews only a few, the nearest first."""
        self._tick += 1
        you = view.you
        hostile = [missile for missile in view.missiles if missile.owner != you.id]
        known = {
            missile.id: entry
            for missile in hostile
            if (entry := self._missiles.get(missile.id))
            and self._tick - entry[0] < FORECAST_TICKS[missile.type]
        }
        unknown = [missile for missile in hostile if missile.id not in known]
        for each in sorted(unknown, key=lambda missile: abs(place(missile) - own_path[0]))[:FORECASTS_A_TICK]:
            heading = radians(each.rotation)
            path = forecast.missile(each.type, place(each), velocity(each), heading, each.energy, own_path)
            known[each.id] = self._tick, path
        self._missiles = known
        return [path[self._tick - made + 1 :] for made, path in known.values()]
