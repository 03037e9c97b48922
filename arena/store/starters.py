"""New bots, from the starters in `assets/starters/GAME`."""

import re
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.text import MAX_NAME_LENGTH
from arena.store.bots import MANIFEST
from arena.store.paths import ASSETS

# What every protocol takes as a player's name, and every system as a folder's.
_NAME = re.compile(
    rf"(?!(con|prn|aux|nul|com\d|lpt\d)\Z)[a-z][a-z0-9_-]{{0,{MAX_NAME_LENGTH - 1}}}", re.I | re.A
)
_LANGUAGES = {"python": ("{python}", "bot.py"), "javascript": ("node", "bot.js")}

_MANIFEST = """version = 1
name = "{name}"
game = "{game}"

# Arena runs this in this folder, filling in {{name}}, {{host}} and {{port}}.
# {{python}} is Arena's own Python; write python instead to use yours, with your packages.
command = "{program} {source} {{name}} {{host}} {{port}}"

# A command to run first, and again after each change:
# build = "make"
"""


def write_starter(game: str, name: str, language: str, parent: Path) -> Path:
    if not _NAME.fullmatch(name):
        rule = f"use a letter, then up to {MAX_NAME_LENGTH - 1} letters, digits, - or _"
        raise Refusal(f"{name!r:.40} cannot name a bot: {rule}")
    program, source = _LANGUAGES[language]
    folder = parent / name
    try:
        code = (ASSETS / "starters" / game / source).read_bytes()
        folder.mkdir(parents=True)
        (folder / source).write_bytes(code)
        manifest = _MANIFEST.format(name=name, game=game, program=program, source=source)
        (folder / MANIFEST).write_text(manifest, encoding="utf-8")
    except FileExistsError:
        raise Refusal(f"{folder} is there already; choose another name") from None
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {error}") from None
    return folder
