"""How events look and sound."""

from msgspec.structs import replace

from arena.engine.palette import ALARM, FIRE, GOLD, MIST, WHITE
from arena.engine.scene import Cue
from arena.engine.world import Event

CUES = {
    "normal": Cue(sound="shot"),
    "seeking": Cue(sound="launch"),
    "mine": Cue(sound="drop"),
    "hit": Cue(sound="hit", burst="sparks", size=0.13, shake=0.1),
    "destroyed": Cue(
        sound="explosion", burst="explosion", size=0.3, shake=0.6, text="{other} destroyed {seat}"
    ),
    "drained": Cue(
        sound="explosion", burst="explosion", size=0.22, shake=0.3, text="{seat} ran out of energy"
    ),
    "burnt": Cue(sound="explosion", burst="explosion", size=0.35, shake=0.6, text="{seat} fell into the sun"),
    "left": Cue(sound="whoosh", burst="ring", size=0.2, text="{seat} left"),
    "won": Cue(sound="score", burst="ring", size=0.4, text="{seat} wins the round"),
    "drawn": Cue(sound="alarm", text="Nobody survived the round"),
    "tied": Cue(sound="alarm", text="The round is tied"),
    "bump": Cue(sound="bounce", burst="ring", size=0.1, shake=0.1),
    "ram": Cue(sound="hit", burst="sparks", size=0.22, shake=0.4, text="{other} rammed {seat}"),
    "crash": Cue(sound="bounce", burst="dust", size=0.12, shake=0.25, paint=ALARM),
    "shatter": Cue(sound="shatter", burst="debris", size=0.16, shake=0.1, paint=MIST),
    "melt": Cue(sound="whoosh", burst="sparks", size=0.16, paint=FIRE),
    "appear": Cue(burst="ring", size=0.1, paint=GOLD),
    "pickup": Cue(sound="pickup", burst="sparkle", size=0.14, paint=GOLD),
}


def cue(event: Event) -> Cue | None:
    """Whatever has no paint of its own takes that of the seat it happened to."""
    found = CUES.get(event.kind)
    if found is None:
        return None
    paint = event.seat if found.paint == WHITE and event.seat is not None else found.paint
    return replace(found, x=event.x, y=event.y, paint=paint)
