"""What a first-time player means to do, on a level with aids: head for a star or the flag, judging by eye."""

import math
from collections.abc import Callable
from random import Random

from arena.engine.pad import Button
from arena.games.lander.level import Setup
from arena.games.lander.rules.score import flag_in
from arena.games.lander.site import site_in
from arena.games.lander.state import Snapshot, Star

MISJUDGING = 12.0  # of a gap, in units
NEAR_ENOUGH = 22.0
FAR_BELOW = 70.0  # from here they think of the down button
FORESIGHT_TICKS = (10, 50)  # people differ in how early they let go
CHOOSING_TICKS = (10, 40)  # before they have picked the next star


def newcomer(setup: Setup, seat: int, dice: Random) -> Callable[[Snapshot], frozenset[Button]]:
    foresight = dice.uniform(*FORESIGHT_TICKS)
    star: Star | None = None
    chosen_at = 0.0

    def intend(seen: Snapshot) -> frozenset[Button]:
        nonlocal star, chosen_at
        lander = seen.landers[seat]
        if seen.stars and star not in seen.stars:
            star = min(seen.stars, key=lambda it: math.hypot(it.x - lander.x, it.y - lander.y))
            chosen_at = seen.tick + dice.uniform(*CHOOSING_TICKS)
        if seen.tick < chosen_at:
            return frozenset()
        x, y = (star.x, star.y) if star and seen.stars else flag_in(seen, site_in(setup).flag)
        across = dice.gauss(x - lander.x - foresight * lander.vx, MISJUDGING)
        up = dice.gauss(y - lander.y, MISJUDGING)
        away = abs(across) > NEAR_ENOUGH
        wishes: dict[Button, bool] = {
            "left": away and across < 0,
            "right": away and across > 0,
            "up": up > 0 if seen.stars else away and up > -FAR_BELOW,
            "down": up < -FAR_BELOW and abs(across) < -up,
        }
        return frozenset(button for button, wished in wishes.items() if wished)

    return intend
