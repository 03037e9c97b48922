"""The files of a bot, and which of them someone has saved.

No system says who wrote a file. Code is taken for the author's. Any other file is the bot's own if it is
a log, if it appears or only grows while the bot runs, or if it is written in the bot's first two runs.
"""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct, field

from arena.store.bots import MANIFEST, BotFolder

MAX_FILES = 10_000  # the nearest to the folder's top
_MAX_HASHED_BYTES = 64 << 20  # a larger file is known by its size and date
OWN_FILE_ADVICE = "If the bot writes that file itself, have it do so in a folder called logs"

_CODE = re.compile(
    r"\.(asm|bat|c|cc|clj|cljs|cmd|coffee|cpp|cr|cs|cxx|d|dart|el|erl|ex|exs|f90|fs|go|groovy|h|hpp|hs|java|jl|"
    r"[cm]?[jt]s|kts?|lisp|lua|m|ml|nim|pas|php|p[lm]|ps1|pyw?|pyx|r|rb|rkt|rs|scala|scm|sh|swift|tcl|vb|zig)$",
    re.IGNORECASE,
)
# One of these is no log, even if it only grows.
_NO_LOG = re.compile(r"\.(cfg|conf|ini|jar|json|properties|pyz|toml|xml|ya?ml|zip)$", re.IGNORECASE)
_OUTPUT = re.compile(r"(^|[^a-z])logs?([^a-z]|$)|\.(out|pid|swp|tmp)$|~$", re.IGNORECASE)
_OTHERS_FOLDERS = ("__pycache__", "node_modules", "venv")
_OTHERS_MARKS = ("CACHEDIR.TAG", "pyvenv.cfg")  # Cargo's `target` has the first


class _File(NamedTuple):
    size: int
    dates: tuple[int, int]
    digest: str


class Edit(NamedTuple):
    name: str
    how: Literal["new", "touched", "appended", "changed"]  # one that is gone is changed
    is_code: bool

    @property
    def looks_like_output(self) -> bool:
        return not self.is_code and self.how in ("new", "appended")


class Sources(Struct):
    """As they were when last accepted. Its methods read the disk: call them off the event loop."""

    version: Literal[1] = 1
    files: dict[str, _File] = field(default_factory=dict)  # by their paths from the folder
    own: set[str] = field(default_factory=set)  # written by the bot
    unsure: set[str] = field(default_factory=set)  # written during its first run, by it or by someone
    disowned: set[str] = field(default_factory=set)  # those that its next run did not write again
    has_run: bool = False

    @classmethod
    def of(cls, bot: BotFolder) -> "Sources":
        sources = cls()
        sources.accept(bot)
        return sources

    def accept(self, bot: BotFolder) -> None:
        self.files = self._scan(bot)

    def edits(self, bot: BotFolder) -> list[Edit]:
        now, edits = self._scan(bot), []
        for name in sorted((now.keys() | self.files.keys()) - self.own):
            before, after, is_code = self.files.get(name), now.get(name), _is_code(name, bot)
            if before is None:
                edits.append(Edit(name, "new", is_code))
            elif after and after != before and after.digest == before.digest:
                edits.append(Edit(name, "touched", is_code))
            elif after != before:
                has_grown = after and not _NO_LOG.search(name) and _has_grown(bot.path / name, before, after)
                edits.append(Edit(name, "appended" if has_grown else "changed", is_code))
        return edits

    def saved_file(self, bot: BotFolder, *, after_new_run: bool) -> str:
        """One that makes it another bot than it was, if there is any. This learns which are its own.

        A new run is one that began after the first had been looked at, or that first one itself.
        """
        saved, written = [], []
        for edit in self.edits(bot):
            if edit.name in self.unsure or edit.looks_like_output:
                self.own.add(edit.name)
            elif not self.has_run and (edit.how == "new" or not edit.is_code):
                written.append(edit)
            elif edit.how != "touched":
                saved.append(edit.name)
        self.unsure -= self.own
        if after_new_run and not self.has_run:
            now = self._scan(bot)
            self.unsure = {edit.name for edit in written if edit.how != "touched" and edit.name in now}
            self.own |= {edit.name for edit in written} - self.unsure
            self.files |= {name: now[name] for name in self.unsure}
            self.has_run = True
        elif after_new_run:
            self.disowned |= self.unsure
            self.unsure = set()
        saved += sorted(self.disowned)
        return saved[0] if saved else ""

    def _scan(self, bot: BotFolder) -> dict[str, _File]:
        words = filter(lambda word: os.path.isfile(bot.path / word), (*bot.command, *bot.build))  # noqa: PTH113
        named = (word for word in words if word == bot.command[0] or not _is_output(word))
        files = {}
        for name in {*islice(_walk(bot.path), MAX_FILES), *map(os.path.normpath, named)} - self.own:
            with suppress(OSError, ValueError):
                status, known = (bot.path / name).stat(), self.files.get(name)
                dates = status.st_mtime_ns, status.st_ctime_ns
                if known and (known.size, known.dates) == (status.st_size, dates):
                    files[name] = known
                else:
                    is_large = status.st_size > _MAX_HASHED_BYTES
                    digest = f"{status.st_size} {dates[0]}" if is_large else _digest(bot.path / name)
                    files[name] = _File(status.st_size, dates, digest)
        return files


def _walk(folder: Path) -> Iterator[str]:
    waiting = deque([Path()])
    while waiting:
        parent = waiting.popleft()
        with suppress(OSError), os.scandir(folder / parent) as found:
            entries = sorted(found, key=lambda entry: entry.name)
            if parent.name and any(entry.name in _OTHERS_MARKS for entry in entries):
                continue
            for entry in (entry for entry in entries if entry.name[0] != "."):
                name = str(parent / entry.name)
                if entry.is_dir(follow_symlinks=False) and entry.name not in _OTHERS_FOLDERS:
                    waiting.append(parent / entry.name)
                elif entry.is_file() and name.isprintable() and not _is_output(name):
                    yield name


def _is_output(name: str) -> bool:
    return bool(_OUTPUT.search(name)) and not _CODE.search(name)


def _is_code(name: str, bot: BotFolder) -> bool:
    is_named = name.lower() == MANIFEST or name == os.path.normpath(bot.command[0])
    return is_named or bool(_CODE.search(name)) or any(name in word for word in bot.build)


def _digest(path: Path, size: int = -1) -> str:
    with path.open("rb") as file:
        return sha256(file.read(size)).hexdigest()[:16]


def _has_grown(path: Path, before: _File, after: _File) -> bool:
    with suppress(OSError):
        is_large = before.size > _MAX_HASHED_BYTES
        return after.size > before.size and (is_large or _digest(path, before.size) == before.digest)
    return False
