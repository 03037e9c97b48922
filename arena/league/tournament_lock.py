"""Keeps two Arenas from playing one tournament."""

import sqlite3
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from arena.engine.errors import Refusal


class TournamentLock:
    """SQLite's lock on an empty file, which every system lets go of when the program ends."""

    def __init__(self, data_dir: Path, name: str | None) -> None:
        """With no name, it is the party's."""
        self._held: sqlite3.Connection | None = None
        path = data_dir / "locks" / (sha256(name.encode()).hexdigest()[:16] if name else "party")
        with suppress(OSError):  # where nothing can be written, saving will say so
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._held = sqlite3.connect(path, timeout=0.1, isolation_level=None)
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                what = f"The tournament {name}" if name else "The party"
                raise Refusal(f"{what} is open in another Arena. Close it there first.") from None

    def close(self) -> None:
        if self._held:
            self._held.close()
            self._held = None
