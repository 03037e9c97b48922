"""Keeping out of the sun at the last moment, for people and for `easy`."""

from arena.games.orbit.bots.forecast import CLASSIC, Forecast
from arena.games.orbit.bots.helm import lowest_point, turn, turns_to
from arena.games.orbit.protocol import View
from arena.games.orbit.state import Move, place

SUN_CLEARANCE = 0.06
TURNING_TICKS = 14  # from facing the wrong way
MOST_TICKS = 40  # that it looks ahead
THRUST_TURNS = 4  # off the ideal heading, at which thrust already helps


def clear_the_sun(view: View) -> Move | None:
    """Swerve, but only once there is little more than the time to turn and do so."""
    you, party = view.you, view.party or CLASSIC
    if not party.thrust:
        return None
    danger = party.suns[0].radius + SUN_CLEARANCE
    if not party.sun_pull and lowest_point(you) > abs(place(party.suns[0])) + danger + SUN_CLEARANCE:
        return None  # which saves the forecast
    ticks = min(TURNING_TICKS + round((2 * danger / party.thrust) ** 0.5), MOST_TICKS)
    forecast = Forecast(party, ticks)
    gaps = forecast.ship(you) - forecast.suns
    sun, tick = divmod(int(abs(gaps).argmin()), ticks)
    miss = complex(gaps[sun, tick])
    if abs(miss) > danger or not tick:
        return None
    # Across its course, to the side on which it would pass.
    side = (complex(gaps[sun, tick] - gaps[sun, tick - 1]) or 1) * 1j
    turns = turns_to(you, side if (miss / side).real >= 0 else -side)
    return "ACCELERATE" if abs(turns) <= THRUST_TURNS else turn(turns)
