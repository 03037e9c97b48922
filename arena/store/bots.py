"""Bot folders: one with a `bot.toml`, or with the Pong contest's `build.sh`, `start.sh` and `stop.sh`."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from arena.engine.contestant import allowed_name
from arena.engine.errors import Refusal
from arena.engine.setup import Section
from arena.engine.text import MAX_NAME_LENGTH, printable
from arena.games import find_game
from arena.store.fields import read_fields
from arena.store.textfile import CURLY_ADVICE, CURLY_QUOTES, hidden_suffix_advice, read_file, read_toml

MANIFEST = "bot.toml"

# In double quotes, TOML reads the \t of `.\target` as a tab. A word of a list is a path if it has no space.
_ESCAPED_PATH = re.compile(
    r"""^\s*(command|build)\s*=\s*(?:"(?!"")(?:[^"\\\n]|\\["\\])*|\[.*"(?:[^"'\\\s]|\\\\)*)\\[\w.]""",
    re.IGNORECASE | re.MULTILINE,
)
_PLACEHOLDER = re.compile(r"(?<!\$)\{(name|host|port|python)\}", re.IGNORECASE)  # ${PORT} is a shell's

Words = tuple[str, ...]


class _Manifest(Section, frozen=True, kw_only=True):
    version: Literal[1] = 1
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
    game: str
    command: str | list[str]
    build: str | list[str] = ""


@dataclass(frozen=True)
class BotFolder:
    path: Path
    name: str
    game: str  # empty for scripts, which do not say
    command: Words
    build: Words = ()
    stop: Words = ()
    is_copy: bool = False  # the folder beside it that has its name holds a bot of that name

    @property
    def names(self) -> tuple[str, str, str]:
        """What to call it, and then what to call it if that would be mistaken for another bot."""
        long = printable(f"{self.path.parent.name}/{self.path.name}"[-MAX_NAME_LENGTH:])
        short = long if self.path.name == self.game else printable(self.path.name)
        return allowed_name(short if self.is_copy else self.name), allowed_name(short), long

    @property
    def shares_machine(self) -> bool:
        """Whether copies can run side by side: not if its port is fixed, or its scripts may stop any copy."""
        return bool(self.game) and any("{port}" in word for word in self.command)


def bots_dir(data_dir: Path) -> Path:
    return data_dir / "bots"


def bot_folders(data_dir: Path) -> list[Path]:
    return sorted(path for path in bots_dir(data_dir).glob("*") if path.is_dir() and path.name[0] != ".")


def find_bot(name_or_path: str, game: str, data_dir: Path) -> BotFolder:
    path = Path(name_or_path)
    if not path.is_dir():
        path = bots_dir(data_dir) / name_or_path
    if not path.is_dir():
        raise Refusal(f"{name_or_path!r} is not a bot; give a folder, house:easy, house:medium or house:hard")
    bot = read_bot(path)
    if bot.game not in ("", game):
        raise Refusal(f"{path} is a bot for {bot.game}, not {game}")
    return bot


def read_bot(folder: Path) -> BotFolder:
    bot = _read_folder(folder.resolve())
    for name in {bot.name, bot.name.lower()} - {bot.path.name}:
        with suppress(Refusal, OSError):
            original = _read_folder(bot.path.parent / name)
            if original.name == bot.name and not original.path.samefile(bot.path):
                return replace(bot, is_copy=True)
    return bot


def names_apart(bots: Sequence[BotFolder]) -> dict[Path, str]:
    """For each folder, the first of its names that none of the others would have."""
    names = {bot.path: bot.names for bot in bots}
    uses = Counter(choice for choices in names.values() for choice in enumerate(choices))
    return {
        path: next((name for n, name in enumerate(choices) if uses[n, name] == 1), choices[-1])
        for path, choices in names.items()
    }


def _read_folder(folder: Path) -> BotFolder:
    files = {file.name.lower(): file for file in folder.glob("*")}
    if MANIFEST in files:
        return read_file(files[MANIFEST], lambda text: _from_manifest(folder, text))
    if "start.sh" not in files:
        advice = hidden_suffix_advice(folder / MANIFEST) or hidden_suffix_advice(folder / "start.sh")
        raise Refusal(
            f"{folder}: {advice}" if advice else f"{folder} has neither a {MANIFEST} nor a start.sh"
        )
    start, build, stop = (_script(files.get(f"{name}.sh")) for name in ("start", "build", "stop"))
    return BotFolder(folder, printable(folder.name), "", (*start, "{name}", "{host}", "{port}"), build, stop)


def _from_manifest(folder: Path, text: str) -> BotFolder:
    if escaped := _ESCAPED_PATH.search(text):
        raise Refusal(
            f"{escaped[1]}: between double quotes, a backslash begins an escape such as \\t; "
            "write the path with / instead, or put it between single quotes"
        )
    manifest = read_fields(read_toml(text), _Manifest)
    command = _words(manifest.command)
    if not command:
        raise Refusal('command: it is empty; write one such as "{python} bot.py {host} {port}"')
    return BotFolder(
        folder, printable(manifest.name), find_game(manifest.game).name, command, _words(manifest.build)
    )


def _words(command: str | list[str]) -> Words:
    words = command if isinstance(command, list) else _split(command)
    return tuple(_PLACEHOLDER.sub(lambda found: found[0].lower(), word) for word in words)


def _split(command: str) -> Words:
    reader = shlex.shlex(command, posix=True)
    # A backslash is part of a Windows path.
    reader.whitespace_split, reader.escape, reader.commenters = True, "", ""
    words = tuple(reader)
    if any(word[:1] in set(CURLY_QUOTES) for word in words):
        raise Refusal(f"the command {CURLY_ADVICE}")
    return words


def _script(file: Path | None) -> Words:
    if file is None:
        return ()
    # Its first line names the interpreter; run this way, it works after a zip has lost its execute bit.
    with suppress(OSError), file.open("rb") as script:
        first_line = script.readline(200)
        if os.name == "posix" and first_line.endswith(b"\r\n"):
            raise Refusal(f"{file} has Windows line endings, which a shell cannot run; save it with LF")
        if os.name == "posix" and first_line.startswith(b"#!"):
            return (*os.fsdecode(first_line[2:]).strip().split(maxsplit=1), f"./{file.name}")
    return ("bash", f"./{file.name}")
