"""Gauges and warnings: what a person needs to know to get down in one piece."""

import math

from arena.engine.scene import Card, Gauge
from arena.engine.text import minutes_and_seconds
from arena.games.lander.level import Setup
from arena.games.lander.rules.craft import GRAVITY, LEGS, MASS, THRUST
from arena.games.lander.rules.parts import CRATE_SIZE
from arena.games.lander.rules.score import score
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
BANNER_TICKS = 70
LOOKAHEAD_TICKS = (20, 40, 60, 80)


def warning(setup: Setup, snapshot: Snapshot, seat: int, site: Site) -> str:
    """The most urgent thing that would wreck the lander or keep it from landing."""
    lander, cargo = snapshot.landers[seat], setup.level.cargo
    if lander.done or setup.level.aids:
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


def card(setup: Setup, snapshot: Snapshot, seat: int, away: float) -> Card:
    lander, level = snapshot.landers[seat], setup.level
    landing = "Bullseye" if away <= level.bullseye else "Landed"
    ending = "Wreck" if lander.crashed else landing if lander.landed else "Adrift"
    headline = ending if lander.done else f"{away:.0f} m"
    if level.stars:
        points, _ = score(level, snapshot, seat, away)
        catching = snapshot.stars and not lander.done
        task = Gauge("Stars", "Catch them") if catching else Gauge("Flag", headline)
        return Card(seat, str(points), [task], lander.crashed)
    fuel = _share(lander.fuel / level.fuel)
    descent, tilt = -lander.vy / setup.settings.tick_seconds, abs(lander.angle)
    gauges = [
        Gauge("Fuel", f"{lander.fuel:.0f}", fuel, fuel < LOW_FUEL),
        Gauge("Descent", f"{round(descent)}", _share(-lander.vy / CRASH_SPEED), -lander.vy > CRASH_SPEED),
        Gauge("Tilt", f"{math.degrees(tilt):.0f}°", _share(tilt / LANDING_ANGLE), tilt >= LANDING_ANGLE),
    ]
    if lander.done:
        gauges[1] = Gauge("Flag", f"{away:.0f} m", _share(level.bullseye / max(away, 1.0)))
    # The aids see to descent and tilt.
    shown = gauges[1:2] if level.aids and lander.done else gauges[:1] if level.aids else gauges
    return Card(seat, headline, shown, lander.crashed)


def clock(setup: Setup, snapshot: Snapshot) -> str:
    label, end = "", setup.level.last_tick
    if stars := setup.level.stars:
        label, end = ("Stars ", stars.until) if snapshot.stars else ("Land ", end)
    return label + minutes_and_seconds(math.ceil((end - max(snapshot.tick, 0)) * setup.settings.tick_seconds))


def banner(setup: Setup, snapshot: Snapshot) -> str:
    stars = setup.level.stars
    return "Land at the flag!" if stars and 0 <= snapshot.tick - stars.until < BANNER_TICKS else ""


def windsock(setup: Setup, snapshot: Snapshot) -> str:
    if not (setup.level.wind and snapshot.wind):
        return ""
    chevrons = math.ceil(WIND_STEPS * abs(snapshot.wind) / setup.level.wind.strength)
    return f", wind {('»' if snapshot.wind > 0 else '«') * chevrons}"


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
