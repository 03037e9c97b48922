"""How events look and sound."""

from msgspec.structs import replace

from arena.engine.palette import FIRE, GOLD, GOOD, MIST
from arena.engine.scene import Cue
from arena.engine.world import Event

_WRECK = Cue(sound="explosion", burst="explosion", size=45, shake=0.5, paint=FIRE)
_CUES = {
    "bounce": Cue(sound="bounce", burst="dust", size=16, paint=MIST),
    "bump": Cue(sound="hit", burst="sparks", size=8),
    "land": Cue(sound="land", burst="ring", size=40, paint=GOOD, text="{seat} has landed"),
    "star": Cue(sound="pickup", burst="sparkle", size=45, paint=GOLD),
    "stars gone": Cue(sound="alarm"),
    "empty": Cue(sound="alarm", text="{seat} is out of fuel"),
    "crash": replace(_WRECK, text="{seat} crashed"),
    "ram": replace(_WRECK, text="{seat} collided with {other}"),
    "blast": replace(_WRECK, size=70, shake=0.8, text="{seat} set off the nitro"),
    "topple": replace(_WRECK, sound="shatter", burst="debris", shake=0.2, text="{seat} toppled over"),
}


def cue(event: Event) -> Cue:
    return replace(_CUES[event.kind], x=event.x, y=-event.y)
