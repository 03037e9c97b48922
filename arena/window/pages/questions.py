"""Things that more than one page asks for."""

from collections.abc import Callable

from arena.engine.text import MAX_NAME_LENGTH
from arena.window.pages.text_entry import TextEntry
from arena.window.shell import Shell

MAX_CODE_LENGTH = 32


def ask_name(shell: Shell, slot: int, then: Callable[[], object] = lambda: None) -> None:
    def rename(name: str) -> None:
        shell.prefer(shell.preferences.renamed(slot, name))
        then()

    shell.open(TextEntry(shell, "Your name", shell.preferences.names[slot], rename, limit=MAX_NAME_LENGTH))


def ask_code(shell: Shell, then: Callable[[str], object]) -> None:
    hint = "It is on the host's screen. Without it you can watch, but not play."
    shell.open(TextEntry(shell, "Join code", "", then, limit=MAX_CODE_LENGTH, hint=hint))
