"""The bots that a command names."""

import asyncio
import atexit
import io
import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS, Skill
from arena.engine.text import distinct_names
from arena.host.options import HostOptions
from arena.store.bots import BotFolder, find_bot, names_apart

MAX_PARCEL_BYTES = 20 << 20


@dataclass(frozen=True)
class SeriesBot:
    name: str
    skill: Skill | None = None
    folder: BotFolder | None = None
    parcel: bytes = b""  # the folder as a zip, for another PC


def house_skill(word: str) -> Skill | None:
    return next((skill for skill in SKILLS if word.lower() == f"house:{skill}"), None)


def series_bots(words: Sequence[str], game: str, data_dir: Path) -> tuple[SeriesBot, ...]:
    """Different folders whose bots have one name are called after the folders."""
    folders = {word: find_bot(word, game, data_dir) for word in words if not house_skill(word)}
    names = names_apart(list(folders.values()))
    wanted = [names[folders[word].path] if word in folders else word.lower() for word in words]
    return tuple(
        SeriesBot(name, house_skill(word), folders.get(word))
        for word, name in zip(words, distinct_names(wanted), strict=True)
    )


def build(game: str, folder: BotFolder, data_dir: Path) -> None:
    from arena.lab.private_host import private_host

    async def run() -> None:
        async with (
            private_host([game], HostOptions(data_dir=data_dir, keeps_results=False)) as host,
            host.launcher.running(host.games[game], folder) as launch,
        ):
            await launch.build()

    if folder.build:
        asyncio.run(run())


def pack(bot: SeriesBot) -> SeriesBot:
    if bot.folder is None:
        return bot
    root = bot.folder.path
    files = [file for file in root.rglob("*") if file.is_file()]
    files = [file for file in files if not any(part[0] == "." for part in file.relative_to(root).parts)]
    if sum(file.stat().st_size for file in files) > MAX_PARCEL_BYTES:
        raise Refusal(f"{root} has more than {MAX_PARCEL_BYTES >> 20} MiB, too much to send to a cluster")
    parcel = io.BytesIO()
    with zipfile.ZipFile(parcel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(root))
    return replace(bot, parcel=parcel.getvalue())


@cache
def unpack(game: str, folder: BotFolder, parcel: bytes) -> BotFolder:
    """This process's own copy, built once."""
    root = Path(tempfile.mkdtemp(prefix="arena-bot-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    with zipfile.ZipFile(io.BytesIO(parcel)) as archive:
        for member in archive.infolist():
            Path(archive.extract(member, root)).chmod(member.external_attr >> 16 & 0o755 | 0o600)
    copy = replace(folder, path=root)
    build(game, copy, root)
    return copy
