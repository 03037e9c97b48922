"""The browser view's files that are made from Python data, so that the page needs no copy of it."""

from collections.abc import Mapping

import msgspec

from arena.engine import bursts, palette

_COLOURS = {name: value for name, value in vars(palette).items() if name.isupper() and isinstance(value, str)}
_BURSTS = {
    name: getattr(bursts, name)
    for name in ("FLASH_SECONDS", "RING_SECONDS", "REACH_SPREAD", "SPREAD", "RECIPES")
}


def _module(constants: Mapping[str, object]) -> str:
    return "".join(
        f"export const {name} = {msgspec.json.encode(value).decode()};\n" for name, value in constants.items()
    )


def _stylesheet(colours: Mapping[str, str]) -> str:
    properties = "".join(f"  --{name.lower()}: {colour};\n" for name, colour in colours.items())
    # In browsers from before 2024, a dialog's backdrop inherits nothing.
    return f":root, ::backdrop {{\n{properties}}}\n"


GENERATED = {
    "/arena/web/generated/bursts.js": _module(_BURSTS),
    "/arena/web/generated/palette.js": _module(_COLOURS),
    "/arena/web/generated/palette.css": _stylesheet({**_COLOURS, "ACCENT": palette.SEATS[0]}),
}
