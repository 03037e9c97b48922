"""What a first-time player means to do: point at the nearest rival, with no lead, and fire."""

from collections.abc import Callable
from random import Random

from arena.engine.pad import Button
from arena.games.orbit.bots.helm import nearest_rival, turns_to
from arena.games.orbit.level import OrbitSetup
from arena.games.orbit.protocol import view
from arena.games.orbit.state import Snapshot, place

# In turns of ten degrees
MISJUDGING = 1.5
POINTING = 3  # near enough to stop turning
TAPPING = 9  # nearer than this they tap, having overshot before
FIRING = (4, 12)  # people differ in how far off they still fire
FAR = 1.0  # from a rival, at which they may give chase
CHASING = (0.0, 0.5)  # and in how often they do


def newcomer(setup: OrbitSetup, seat: int, dice: Random) -> Callable[[Snapshot], frozenset[Button]]:
    firing, chasing = dice.uniform(*FIRING), dice.uniform(*CHASING)

    def intend(seen: Snapshot) -> frozenset[Button]:
        sight = view(setup, seen, seat)
        rival = sight and nearest_rival(sight)
        if not (sight and rival):
            return frozenset()
        gap = place(rival) - place(sight.you)
        off = dice.gauss(turns_to(sight.you, gap), MISJUDGING)
        turning = abs(off) > POINTING and dice.random() < abs(off) / TAPPING
        wishes: dict[Button, bool] = {
            "left": turning and off < 0,
            "right": turning and off > 0,
            "up": abs(off) < POINTING and abs(gap) > FAR and dice.random() < chasing,
            "a": abs(off) < firing,
        }
        return frozenset(button for button, wished in wishes.items() if wished)

    return intend
