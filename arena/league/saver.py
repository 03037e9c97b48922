"""Gets updates into the database, in order, however long it is out of reach.

Meanwhile they wait in memory and, if the disk allows, in files that the next Arena to start takes up.
"""

import logging
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from arena.engine.errors import Refusal
from arena.league.results import Results, Update

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
LAST_TRY_SECONDS = 8  # for which a command keeps trying before it ends

_FOLDER = "unsaved"


class _Batch(msgspec.Struct):
    version: Literal[1]
    updates: list[Update]


class Saver:
    """For one thread, though any may read `fault` and `problem`."""

    def __init__(self, data_dir: Path) -> None:
        self.results = Results(data_dir)
        self.fault: Refusal | None = None  # why updates are waiting
        self._folder = data_dir / _FOLDER
        self._filed: dict[Path, list[Update]] = {}
        self._unfiled: list[Update] = []
        self._tried_at = 0.0

    @property
    def problem(self) -> str:
        if self.fault is None:
            return ""
        matches = sum(update.record is not None for update in self._waiting)
        what = {0: "Some changes are", 1: "1 result is"}.get(matches, f"{matches} results are")
        filed = f"Nothing is lost: Arena saves what waits in {self._folder} as soon as it can"
        unfiled = "Arena tries again for as long as it runs, but what is unsaved when it ends is lost"
        return f"{what} not saved. {self.fault}. {unfiled if self._unfiled else filed}."

    def take_up_files(self) -> None:
        for path in sorted(self._folder.glob("*.json")):
            try:
                self._filed[path] = msgspec.json.decode(path.read_bytes(), type=_Batch).updates
            except FileNotFoundError:
                pass  # another Arena has just saved it
            except (OSError, msgspec.DecodeError) as error:
                log.error("%s cannot be read, and is left as it is: %s", path, error)

    def save(self, *updates: Update) -> None:
        self._unfiled += updates
        if self.fault is None or time.monotonic() > self._tried_at + RETRY_SECONDS:
            self.try_again()
        else:
            self._file()

    def try_again(self) -> None:
        try:
            if waiting := self._waiting:
                self.results.commit(*waiting)
        except Refusal as fault:
            self.fault, self._tried_at = fault, time.monotonic()
            self._file()
            return
        for path in self._filed:
            with suppress(OSError):  # the database knows its ids
                path.unlink()
        self.fault, self._filed, self._unfiled = None, {}, []

    def finish(self) -> None:
        """Raises `Refusal` unless everything is saved in the end."""
        until = time.monotonic() + LAST_TRY_SECONDS
        self.try_again()
        while self.fault and time.monotonic() < until:
            time.sleep(RETRY_SECONDS / 4)
            self.try_again()
        if self.fault:
            raise Refusal(self.problem)

    def close(self) -> None:
        self.results.close()

    @property
    def _waiting(self) -> list[Update]:
        return [*(update for updates in [*self._filed.values()] for update in updates), *self._unfiled]

    def _file(self) -> None:
        if not self._unfiled:
            return
        for update in self._unfiled:
            update.id = update.id or secrets.token_hex(8)
        # Numbered too, since Windows' clock can stand still between two.
        path = self._folder / f"{time.time_ns()}-{len(self._filed):06}-{os.getpid()}.json"
        half = path.with_suffix(".tmp")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            half.write_bytes(msgspec.json.encode(_Batch(1, self._unfiled)))
            half.replace(path)
        except OSError:
            with suppress(OSError):
                half.unlink()
        else:
            self._filed[path], self._unfiled = self._unfiled, []


@contextmanager
def reading(data_dir: Path) -> Iterator[Results]:
    """With whatever was waiting to be saved. Where that cannot be written, as on a CD, it is a copy."""
    with tempfile.TemporaryDirectory() as temporary:
        database = Results(data_dir).path
        if not _can_write(database):
            try:
                for path in (*data_dir.glob(f"{database.name}*"), *data_dir.glob(f"{_FOLDER}/*.json")):
                    copy = temporary / path.relative_to(data_dir)
                    copy.parent.mkdir(exist_ok=True)
                    shutil.copyfile(path, copy)
            except OSError as error:
                raise Refusal(f"{error.filename} cannot be read: {error.strerror}") from None
            data_dir = Path(temporary)
        with closing(Saver(data_dir)) as saver:
            saver.take_up_files()
            saver.try_again()
            if saver.fault:
                log.warning("%s", saver.problem)
            yield saver.results


def _can_write(database: Path) -> bool:
    """By trying, since on Windows `os.access` does not look at a folder's permissions."""
    probe = database.with_name(f"{secrets.token_hex(8)}.tmp")
    try:
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return os.access(database, os.W_OK) or not database.exists()
