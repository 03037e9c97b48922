"""Lines, circles and text that a bot draws over the world, in the coordinates that its protocol uses."""

import re
from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from arena.engine.scene import Disc, Path, Rect, Shape, Tag

MAX_STROKES = 64
MAX_SKETCH_BYTES = 8192
_LINE_WIDTH = 1 / 300  # of the view's shorter side

_Number = Annotated[float, Meta(ge=-1e5, le=1e5)]


class Stroke(Struct, frozen=True, forbid_unknown_fields=True):
    line: tuple[_Number, _Number, _Number, _Number] | None = None
    circle: tuple[_Number, _Number, _Number] | None = None
    text: tuple[_Number, _Number, Annotated[str, Meta(max_length=40, pattern=r"^[^\x00-\x1f]*\Z")]] | None = (
        None
    )
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] | None = None


Strokes = Annotated[list[Stroke], Meta(max_length=MAX_STROKES)]


class Sketch(Struct):
    draw: Strokes


SKETCH = msgspec.json.Decoder(Sketch)
SKETCH_START = re.compile(rb'\s*\{\s*"draw"')


def sketch_shapes(
    strokes: list[Stroke], seat: int, view: Rect, mirrored: bool, y_up: bool
) -> Iterator[Shape]:
    def place(x: float, y: float) -> tuple[float, float]:
        return 2 * view.left + view.width - x if mirrored else x, -y if y_up else y

    side = min(view.width, view.height)
    width = side * _LINE_WIDTH
    for stroke in strokes:
        paint = stroke.colour or seat
        if stroke.line:
            yield Path(points=[place(*stroke.line[:2]), place(*stroke.line[2:])], paint=paint, width=width)
        if stroke.circle:
            x, y = place(*stroke.circle[:2])
            yield Disc(x=x, y=y, radius=min(abs(stroke.circle[2]), side / 2), outline=width, paint=paint)
        if stroke.text:
            x, y = place(*stroke.text[:2])
            yield Tag(x=x, y=y, text=stroke.text[2], paint=paint)
