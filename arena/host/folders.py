"""The bots folder, as the lobbies list it."""

import asyncio
from collections.abc import Iterable
from pathlib import Path

from arena.engine.errors import Refusal
from arena.host.waiting import Changes
from arena.link.workshop import FolderInfo
from arena.store.bots import bot_folders, read_bot


class BotFolders:
    def __init__(self, data_dir: Path, games: Iterable[str], changes: Changes) -> None:
        self.by_game: dict[str, list[FolderInfo]] = {game: [] for game in games}
        self._data_dir, self._changes, self._reading = data_dir, changes, asyncio.Lock()

    async def refresh(self) -> None:
        """Off the loop: a party's bot folders take longer to read than a tick can wait."""
        async with self._reading:
            earlier, self.by_game = self.by_game, await asyncio.to_thread(self._read)
        if self.by_game != earlier:
            self._changes.notify()

    def _read(self) -> dict[str, list[FolderInfo]]:
        """A folder that does not say its game, or cannot be read, is listed under every one."""
        found = []
        for folder in bot_folders(self._data_dir):
            try:
                bot = read_bot(folder)
                found.append((bot.game, FolderInfo(folder.name, bot.names[0])))
            except Refusal as refusal:
                found.append(("", FolderInfo(folder.name, folder.name, str(refusal))))
        return {game: [info for wanted, info in found if wanted in ("", game)] for game in self.by_game}
