"""Results for spreadsheets and scripts."""

import csv
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

import msgspec

from arena.engine.errors import Refusal
from arena.league.records import Record

VERSION = 1
_COLUMNS = (
    "match",
    "ended",
    "game",
    "level",
    "seed",
    "ticks",
    "seat",
    "name",
    "kind",
    "rank",
    "score",
    "reason",
    "contestant",
    "rated",
    "purpose",
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r\n")


def export(records: Iterable[Record], path: Path) -> None:
    """As CSV or JSON, by the path's suffix. It never replaces a file, and leaves no half of one."""
    writers = {".csv": (_write_csv, "utf-8-sig"), ".json": (_write_json, "utf-8")}
    if path.suffix.lower() not in writers:
        raise Refusal(f"{path} must end in .csv or .json")
    write, encoding = writers[path.suffix.lower()]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("x", encoding=encoding, newline="")
        try:
            with file:
                write(records, file)
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}") from None


def _write_csv(records: Iterable[Record], file: TextIO) -> None:
    rows = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(_COLUMNS)
    for number, record in enumerate(records, 1):
        ended = datetime.fromtimestamp(record.ended, UTC).isoformat(timespec="seconds")
        match = number, ended, record.game, record.level, record.seed, record.ticks
        for seat, entry in enumerate(record.entries, 1):
            rows.writerow(map(_inert, (*match, seat, *msgspec.structs.astuple(entry), record.purpose)))


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


def _write_json(records: Iterable[Record], file: TextIO) -> None:
    file.write(f'{{"version": {VERSION}, "matches": [')
    for number, record in enumerate(records):
        file.write(f"{',' if number else ''}\n{msgspec.json.encode(record).decode()}")
    file.write("\n]}\n")
