"""The page takes its colours from the palette, and keeps no copy."""

import re

from arena.engine import palette
from arena.store.paths import WEB

NAMED = {name: value for name, value in vars(palette).items() if name.isupper() and isinstance(value, str)}
# The one exception: a meta tag cannot refer to a stylesheet's property.
THEME = f'<meta name="theme-color" content="{palette.NIGHT}" />'


def spellings(colour):
    red, green, blue = bytes.fromhex(colour[1:])
    return rf"(?:#|0x|%23){colour[1:]}|\b{red}[, ]+{green}[, ]+{blue}\b"


def test_no_file_of_the_page_repeats_a_palette_colour():
    any_colour = re.compile("|".join(map(spellings, (*NAMED.values(), *palette.SEATS))), re.IGNORECASE)
    texts = {file: file.read_text("utf-8", "replace") for file in WEB.rglob("*") if file.is_file()}
    assert THEME in texts[WEB / "index.html"]
    copies = {file: any_colour.findall(text.replace(THEME, "")) for file, text in texts.items()}
    assert {file: found for file, found in copies.items() if found} == {}


def test_the_stylesheets_and_the_painter_get_the_palette(shared_host, tabs):
    page = tabs.open(shared_host)
    seen = page.evaluate(
        """async (names) => {
          const module = await import("/arena/web/paint/palette.js");
          const style = getComputedStyle(document.documentElement);
          return names.map((name) => [module[name], style.getPropertyValue(`--${name.toLowerCase()}`)]);
        }""",
        list(NAMED),
    )
    assert seen == [[colour, colour] for colour in NAMED.values()]
