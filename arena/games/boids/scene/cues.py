"""How events look and sound."""

from msgspec.structs import replace

from arena.engine.scene import Cue
from arena.engine.world import Event
from arena.games.boids.colours import FOOD

_CUES = {
    "eaten": Cue(sound="pickup", burst="sparkle", size=0.09),
    "grown": Cue(burst="ring", size=0.1),
    "taken": Cue(sound="hit", burst="debris", size=0.04, shake=0.08),
    "goal": Cue(sound="score", burst="explosion", size=0.16, shake=0.4, text="{seat} scores"),
    "hurry": Cue(sound="alarm", text="Ten seconds left"),
}


def cue(event: Event) -> Cue:
    return replace(_CUES[event.kind], x=event.x, y=event.y, paint=FOOD if event.seat is None else event.seat)
