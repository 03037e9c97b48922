"""Things to draw. The window and the browser paint the same ones, and know no game.

Places and sizes are in the game's own units, with y growing down; angles are radians, clockwise.
"""

from typing import Literal

from msgspec import Struct

from arena.engine.palette import NIGHT, WHITE

Paint = int | str  # a seat's number for its colour, or "#rrggbb", or "#rrggbbaa"


class Rect(Struct, frozen=True, gc=False):
    left: float
    top: float
    width: float
    height: float


class Placed(Struct, frozen=True, kw_only=True, gc=False, tag_field="shape", tag=str.lower):
    """Something with a centre. It glides from the last scene's shape of the same class and `key`.

    A jump of over a quarter of the stage's width or height is a wrap or a respawn, and does not glide.
    """

    x: float
    y: float
    key: int | None = None
    paint: Paint = WHITE
    glow: float = 0.0  # the radius of a halo in its paint
    trail: float = 0.0  # for how many seconds its path lingers; needs a key


class Sprite(Placed, frozen=True, kw_only=True):
    """`assets/art/<art>.svg`, with every `#ff00ff` in it replaced by the paint."""

    art: str
    size: float  # the width; the height follows the drawing's viewBox
    angle: float = 0.0
    opacity: float = 1.0


class Disc(Placed, frozen=True, kw_only=True):
    radius: float  # 0 leaves only the glow
    outline: float = 0.0  # a ring of this width; 0 fills it


class Box(Placed, frozen=True, kw_only=True):
    width: float
    height: float
    angle: float = 0.0
    corner: float = 0.0


class Text(Placed, frozen=True, kw_only=True):
    text: str
    size: float


class Tag(Placed, frozen=True, kw_only=True):
    """A label just above the point, at a size that a room can read; off screen, a marker at the edge."""

    seat: int | None = None  # shows that seat's badge and name
    text: str = ""  # with a seat, a speech bubble; without, the label itself


class Path(Struct, frozen=True, kw_only=True, tag_field="shape", tag="path"):
    points: list[tuple[float, float]]
    paint: Paint = WHITE
    width: float = 0.0  # of the line; 0 draws none
    fill: Paint | None = None


class Tiles(Struct, frozen=True, kw_only=True, tag_field="shape", tag="tiles"):
    """A grid of unit squares from the origin. Painters redraw it only when it changes."""

    rows: list[str]
    art: dict[str, str]  # for each symbol that shows


class Swarm(Struct, frozen=True, kw_only=True, tag_field="shape", tag="swarm"):
    """Up to thousands of small darts. They glide while `key` and their number stay the same."""

    key: int
    darts: bytes  # little-endian float32 x, y and heading for each
    size: float
    paint: Paint


Shape = Sprite | Disc | Box | Text | Tag | Path | Tiles | Swarm


class Layer(Struct, frozen=True):
    shapes: list[Shape]
    depth: float = 1.0  # how much of the camera's sideways travel it follows; below 1 is far away


class Stage(Struct, frozen=True, kw_only=True):
    """What stands still for a whole match."""

    bounds: Rect
    sky: tuple[str, str] = (NIGHT, NIGHT)  # top and bottom of the whole screen
    stars: bool = False
    layers: list[Layer] = []
    minimap: bool = False  # of the layers at depth 1, with a dot for each Tag
    close_up: float = 0.0  # how much a phone's shorter side shows around its own seat's Tag; 0 shows it all


class Gauge(Struct, frozen=True, gc=False):
    label: str
    text: str
    fill: float | None = None  # a bar, from 0 to 1
    alarm: bool = False


class Card(Struct, frozen=True):
    """One seat's part of the HUD."""

    seat: int
    score: str = ""
    gauges: list[Gauge] = []  # at most three
    out: bool = False


class Scene(Struct, frozen=True, kw_only=True):
    shapes: list[Shape]  # back to front
    cards: list[Card]
    status: str = ""  # the round or the time left
    banner: str = ""  # large, across the middle
    banner_seat: int | None = None  # whose name the host writes for {seat} in it
    camera: Rect | None = None  # what must be in view; painters ease to it. None shows the whole stage


Sound = Literal[
    "tap", "bounce", "shot", "launch", "drop", "hit", "shatter", "explosion",
    "pickup", "score", "land", "whoosh", "alarm",
]  # fmt: skip
Burst = Literal["sparks", "explosion", "ring", "debris", "dust", "sparkle"]


class Cue(Struct, frozen=True, kw_only=True, gc=False):
    """How an event looks and sounds."""

    sound: Sound | None = None
    burst: Burst | None = None
    size: float = 0.0  # the burst's radius
    shake: float = 0.0  # from 0 to 1
    text: str = ""  # for the feed; a game writes {seat} and {other} for the names
    x: float = 0.0
    y: float = 0.0
    paint: Paint = WHITE
