"""How each event looks and sounds."""

from msgspec.structs import replace

from arena.engine.palette import FIRE, GOLD
from arena.engine.scene import Cue
from arena.engine.world import Event
from arena.games.pong.scene.court import ACCENT, PINK, VIOLET

_CUES = {
    "wall": Cue(sound="tap", burst="sparks", size=14, paint=ACCENT),
    "knock": Cue(sound="hit", burst="sparks", size=22, paint=VIOLET),
    "bumper": Cue(sound="bounce", burst="ring", size=46, shake=0.08, paint=PINK),
    "brick": Cue(sound="shatter", burst="debris", size=34, shake=0.1, paint=VIOLET),
    "blast": Cue(sound="explosion", burst="explosion", size=30, shake=0.15, paint=FIRE),
    "armed": Cue(sound="pickup", burst="sparkle", size=30, paint=GOLD),
    "shot": Cue(
        sound="explosion", burst="explosion", size=90, shake=0.7, paint=FIRE, text="{other} shot {seat}"
    ),
}
_CUES_IN_SEAT_COLOUR = {
    "return": Cue(sound="bounce", burst="sparks", size=30),
    "serve": Cue(sound="whoosh", burst="ring", size=36),
    "launch": Cue(sound="launch", burst="dust", size=20),
    "goal": Cue(sound="score", burst="ring", size=130, shake=0.4, text="{seat} got past {other}"),
}


def cue(event: Event) -> Cue:
    if event.kind in _CUES:
        return replace(_CUES[event.kind], x=event.x, y=event.y)
    return replace(_CUES_IN_SEAT_COLOUR[event.kind], x=event.x, y=event.y, paint=event.seat)
