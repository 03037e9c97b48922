"""The levels that one game's lobby offers, kept in step with their files."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.setup import Level
from arena.link import LevelInfo
from arena.store.levels import find_level, level_files, read_level


@dataclass(frozen=True)
class _Entry:
    saved: int
    level: Level | None
    info: LevelInfo


class LevelList:
    def __init__(self, game: AnyGame, data_dir: Path) -> None:
        self._game = game
        self._data_dir = data_dir
        self._elsewhere: dict[str, Path] = {}
        self._entries: dict[str, _Entry] = {}

    @property
    def infos(self) -> list[LevelInfo]:
        """The friendliest first, and those that do not load last."""
        entries = sorted(
            self._entries.values(), key=lambda each: each.level.difficulty if each.level else inf
        )
        return [entry.info for entry in entries]

    def name_of(self, name_or_path: str) -> str:
        """A file from elsewhere joins the list, named by its path."""
        if name_or_path in self._entries:
            return name_or_path
        path = find_level(self._game, name_or_path, self._data_dir)
        names = {file: name for name, file in level_files(self._game, self._data_dir).items()}
        if path not in names:
            self._elsewhere[name_or_path] = path
        self.refresh()
        return names.get(path, name_or_path)

    def level(self, name: str) -> Level:
        entry = self._entries.get(name)
        if entry is None:
            raise Refusal(f"{self._game.name} has no level {name!r}")
        if entry.level is None:
            raise Refusal(entry.info.problem)
        return entry.level

    def refresh(self) -> bool:
        """Read the files that have changed, and say whether any had."""
        earlier, entries = self._entries, {}
        for name, path in (level_files(self._game, self._data_dir) | self._elsewhere).items():
            with suppress(OSError):  # an editor may be replacing it
                saved = path.stat().st_mtime_ns
                known = earlier.get(name)
                entries[name] = known if known and known.saved == saved else self._read(name, path, saved)
        self._entries = entries
        return entries != earlier

    def _read(self, name: str, path: Path, saved: int) -> _Entry:
        try:
            level = read_level(self._game, path)
        except Refusal as refusal:
            return _Entry(saved, None, LevelInfo(name, path.name, "", str(refusal)))
        return _Entry(saved, level, LevelInfo(name, level.title, level.about, max_seats=level.seats[-1]))
