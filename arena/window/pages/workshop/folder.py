"""Showing where a folder is, and opening it in the system's file manager."""

import os
import subprocess
import sys
from pathlib import Path
from threading import Thread

from arena.engine.palette import WHITE
from arena.window.shell import Shell
from arena.window.text import ELLIPSIS
from arena.window.ui import Box, Ui


def draw_path(ui: Ui, box: Box, path: str, size: float, colour: str = WHITE) -> None:
    """One that is too long loses its start, since its end says more."""
    parts = Path(path).parts
    tails = (str(Path(ELLIPSIS, *parts[n:])) for n in range(2, len(parts)))
    shown = next((text for text in (path, *tails) if ui.text_width(text, size) <= box.width), path)
    ui.text(shown, box.midleft, size, colour, width=box.width)


def open_folder(shell: Shell, path: str) -> None:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = subprocess.Popen(["open" if sys.platform == "darwin" else "xdg-open", path])
            Thread(target=opener.wait, daemon=True).start()
    except OSError as error:
        shell.notices.add(f"{path} could not be opened: {error}")
    else:
        shell.notices.add(f"Opening {path}", problem=False)
