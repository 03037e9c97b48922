"""How each event sounds and bursts."""

from msgspec.structs import replace

from arena.engine.palette import FIRE, GOLD, MIST
from arena.engine.scene import Cue
from arena.engine.world import Event
from arena.games.bomber.state import POWER_UPS

_WOOD = "#c98a4b"
_CUES = {
    "drop": Cue(sound="drop"),
    "kick": Cue(sound="bounce", burst="dust", size=0.6, paint=MIST),
    "boom": Cue(sound="explosion", burst="explosion", size=1.3, shake=0.25, paint=FIRE),
    "crate": Cue(sound="shatter", burst="debris", size=1.0, paint=_WOOD),
    "wall": Cue(sound="land", burst="dust", size=0.9, shake=0.08, paint=MIST),
    "closing": Cue(sound="alarm", text="The walls are closing in"),
    "left": Cue(text="{seat} left"),
} | {
    f"found {kind}": Cue(sound="pickup", burst="sparkle", size=1.0, paint=GOLD) for kind in POWER_UPS.values()
}

_HURT = Cue(sound="hit", burst="sparks", size=1.3, shake=0.4)
_DIED = Cue(sound="score", burst="ring", size=2.5, shake=0.7)


def cue(event: Event) -> Cue | None:
    if event.kind in _CUES or event.seat is None:
        return replace(_CUES[event.kind], x=event.x, y=event.y)
    fatal = event.kind == "died"
    if event.other is None:
        text = "{seat} was crushed" if fatal else ""
    elif event.other == event.seat:
        text = "{seat} went out with their own bomb" if fatal else "{seat} was hit by their own bomb"
    else:
        text = "{other} knocked out {seat}" if fatal else "{other} hit {seat}"
    return replace(_DIED if fatal else _HURT, x=event.x, y=event.y, paint=event.seat, text=text)
