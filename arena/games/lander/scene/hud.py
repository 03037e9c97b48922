"""Gauges and warnings: what a person needs to know to get down in one piece."""

import math

from arena.engine.scene import Card, Gauge
from arena.engine.text import minutes_and_seconds
from arena.games.lander.level import Setup
from arena.games.lander.rules.craft import GRAVITY, LEGS, MASS, THRUST
from arena.games.lander.rules.parts import CRATE_SIZE
from arena.games.lander.rules.touchdown import CRASH_SPEED, LANDING_ANGLE
from arena.games.lander.site import Site
from arena.games.lander.state import Lander, Snapshot

LOW_FUEL = 0.15
REACTION_TICKS = 25
LEVELLING_RATE = 0.03  # radians a tick
FINAL_HEIGHT = 45.0
GROUNDED_HEIGHT = 3.0
SAFE_DRIFT = 0.5
SAFE_DESCENT = 0.7 * CRASH_SPEED
WIND_STEPS = 3
LOOKAHEAD_TICKS = (20, 40, 60, 80)


def warning(setup: Setup, snapshot: Snapshot, seat: int, site: Site) -> str:
    """The most urgent thing that would wreck the lander or keep it from landing."""
    lander, cargo = snapshot.landers[seat], setup.level.cargo
    if lander.done:
        return ""
    floor, drift = _surface_below(lander, snapshot, site, setup)
    height = lander.y - LEGS - floor
    low = height < FINAL_HEIGHT
    slung = cargo.rope + CRATE_SIZE - LEGS if cargo else 0.0
    lift = THRUST["full"] / (MASS + (cargo.mass if cargo else 0.0)) - GRAVITY
    levelling = abs(math.remainder(lander.angle, math.tau)) / LEVELLING_RATE
    stopping = lander.vy**2 / (2 * lift) - (REACTION_TICKS + levelling) * lander.vy
    warnings = {
        "Brake!": -lander.vy > SAFE_DESCENT and stopping > height - slung,
        "Pull up!": abs(drift) > CRASH_SPEED and _meets_ground(lander, site, LEGS + slung),
        "Unwind: hold down": abs(lander.angle) > 1.5 * math.pi,
        "Level out": low and abs(lander.angle) >= LANDING_ANGLE,
        "Drifting": low and abs(drift) > SAFE_DRIFT and lander.vy < 0,
        "Let go to land": height < GROUNDED_HEIGHT and lander.engine != "off",
    }
    return next((text for text, applies in warnings.items() if applies), "")


def card(setup: Setup, seat: int, lander: Lander, away: float) -> Card:
    fuel = lander.fuel / setup.level.fuel
    descent, tilt = -lander.vy / setup.settings.tick_seconds, abs(lander.angle)
    gauges = [
        Gauge("Fuel", f"{lander.fuel:.0f}", fuel, fuel < LOW_FUEL),
        Gauge("Descent", f"{round(descent)}", _share(-lander.vy / CRASH_SPEED), -lander.vy > CRASH_SPEED),
        Gauge("Tilt", f"{math.degrees(tilt):.0f}°", _share(tilt / LANDING_ANGLE), tilt >= LANDING_ANGLE),
    ]
    if not lander.done:
        return Card(seat, f"{away:.0f} m", gauges)
    landing = "Bullseye" if away <= setup.level.bullseye else "Landed"
    gauges[1] = Gauge("Flag", f"{away:.0f} m", _share(setup.level.bullseye / max(away, 1.0)))
    return Card(
        seat, "Wreck" if lander.crashed else landing if lander.landed else "Adrift", gauges, lander.crashed
    )


def clock(setup: Setup, snapshot: Snapshot) -> str:
    ticks_left = setup.level.last_tick - max(snapshot.tick, 0)
    return minutes_and_seconds(math.ceil(ticks_left * setup.settings.tick_seconds))


def windsock(setup: Setup, snapshot: Snapshot) -> str:
    if not (setup.level.wind and snapshot.wind):
        return ""
    chevrons = math.ceil(WIND_STEPS * abs(snapshot.wind) / setup.level.wind.strength)
    return f" · wind {('»' if snapshot.wind > 0 else '«') * chevrons}"


def _share(value: float) -> float:
    return min(1.0, max(0.0, value))


def _surface_below(lander: Lander, snapshot: Snapshot, site: Site, setup: Setup) -> tuple[float, float]:
    """Its height, and the lander's sideways speed over it."""
    pad, ferry = snapshot.solids and snapshot.solids.pad, setup.level.ferry
    if pad and ferry and lander.y > pad.y and abs(lander.x - pad.x) < ferry.width / 2:
        return pad.y, lander.vx - pad.vx
    return site.ground.height(lander.x), lander.vx


def _meets_ground(lander: Lander, site: Site, reach: float) -> bool:
    return any(
        lander.y + lander.vy * ticks - reach < site.ground.height(lander.x + lander.vx * ticks)
        for ticks in LOOKAHEAD_TICKS
    )
