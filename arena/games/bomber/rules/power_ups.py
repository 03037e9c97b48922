"""Party levels: what crates hide, and what it does for whoever walks over it."""

from random import Random

from arena.games.bomber.grid import FLOOR
from arena.games.bomber.level import MAX_BOMBS, MAX_LIVES, MAX_REACH, PowerUps
from arena.games.bomber.rules.walker import Walker
from arena.games.bomber.state import POWER_UPS


def left_by_crate(power_ups: PowerUps | None, random: Random) -> str:
    if power_ups is None or random.random() >= power_ups.chance:
        return FLOOR
    return random.choices(list(POWER_UPS), [getattr(power_ups, kind) for kind in POWER_UPS.values()])[0]


def grant(walker: Walker, kind: str) -> None:
    match kind:
        case "bomb":
            walker.bombs = min(MAX_BOMBS, walker.bombs + 1)
        case "reach":
            walker.reach = min(MAX_REACH, walker.reach + 1)
        case "life":
            walker.lives = min(MAX_LIVES, walker.lives + 1)
        case "kick":
            walker.kicks = True
