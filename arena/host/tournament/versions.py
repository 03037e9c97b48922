"""Holds a tournament's launched bots to the code that they began it with."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from arena.engine.errors import Refusal
from arena.host.launching.launch import Launch
from arena.host.storage import Storage
from arena.league.results import Progress, Update
from arena.league.roster import folder_id
from arena.store.bots import BotFolder, find_bot
from arena.store.sources import OWN_FILE_ADVICE, Sources


class Versions:
    def __init__(self, progress: Progress, storage: Storage) -> None:
        self._progress, self._storage = progress, storage
        self._built: set[Path] = set()
        self._refused: list[BotFolder] = []

    async def first_change(self, *, is_over: bool) -> str:
        """In words, if any bot has changed. It stores nothing, as another Arena may be playing."""
        for folder in self._folders():
            sources = await self._read(folder)
            # After a crash, some of what has changed may be the bot's own writing. After the end, none is.
            edits = await asyncio.to_thread(sources.edits, folder) if is_over else []
            name = next((edit.name for edit in edits if edit.how != "touched"), "")
            if name := name or await asyncio.to_thread(sources.saved_file, folder, after_new_run=False):
                return _worded(folder, name)
        return ""

    async def require_unchanged(self, folder: BotFolder) -> None:
        if saved := await self._saved_file(folder):
            self._refused.append(folder)
            raise Refusal(f"{saved}. {OWN_FILE_ADVICE}")

    async def build(self, launch: Launch) -> None:
        """Once for each version."""
        if launch.folder.path not in self._built and launch.folder.build:
            sources = await self._read(launch.folder)
            try:
                await launch.build()
                self._built.add(launch.folder.path)
            finally:
                await asyncio.to_thread(sources.accept, launch.folder)
                await self._keep(launch.folder, sources)

    async def learn_from(self, launch: Launch) -> None:
        """After its run, which has shown what it writes by itself."""
        await self._saved_file(launch.folder, after_new_run=True)

    def accept_refused(self) -> None:
        """The organiser has been told, and plays on with the new code."""
        while self._refused:
            path = self._refused.pop().path
            self._built.discard(path)
            self._progress.copies.pop(_key(path), None)

    def _folders(self) -> Iterator[BotFolder]:
        sources = (each for entrant in self._progress.plan.entrants for each in entrant.sources.items())
        for game, source in dict.fromkeys(each for each in sources if each[1].kind == "folder"):
            with suppress(Refusal):  # its bot only forfeits
                yield find_bot(source.value, game, self._storage.data_dir)

    async def _saved_file(self, folder: BotFolder, *, after_new_run: bool = False) -> str:
        sources = await self._read(folder)
        name = await asyncio.to_thread(sources.saved_file, folder, after_new_run=after_new_run)
        await self._keep(folder, sources)
        return name and _worded(folder, name)

    async def _read(self, folder: BotFolder) -> Sources:
        if copy := self._progress.copies.get(_key(folder.path)):
            return msgspec.json.decode(copy, type=Sources)
        return await asyncio.to_thread(Sources.of, folder)

    async def _keep(self, folder: BotFolder, sources: Sources) -> None:
        key, copy = _key(folder.path), msgspec.json.encode(sources, order="sorted").decode()
        if self._progress.copies.get(key) != copy:
            self._progress.copies[key] = copy
            await self._storage.save(Update(copies=[(self._progress.plan.name, key, copy)]))


def _worded(folder: BotFolder, file: str) -> str:
    return f"{folder.path / file} has changed since {folder.name} entered the tournament"


def _key(folder: Path) -> str:
    return f"bot {folder_id(folder)}"
