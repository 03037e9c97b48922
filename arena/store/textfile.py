"""Small text files that people write."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from arena.engine.errors import Refusal

T = TypeVar("T")

MAX_FILE_BYTES = 256 * 1024
CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb"
CURLY_ADVICE = 'has curly quotes, as a word processor types them; replace them with straight ones (")'


def read_file(path: Path, parse: Callable[[str], T]) -> T:
    """Any fault becomes a `Refusal` that names the file."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Refusal(f"it may have at most {MAX_FILE_BYTES // 1024} KiB")
        return parse(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(f"{path}: this is not UTF-8 text; save it with the encoding UTF-8") from None
    except RecursionError:
        raise Refusal(f"{path}: its brackets are nested too deeply") from None
    except (OSError, ValueError, Refusal) as error:
        raise Refusal(f"{path}: {error}") from None


def read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.split("\n")
        place = str(error).replace("end of document", f"line {len(lines)},")
        for number, line in enumerate(lines, 1):
            if f"line {number}," in place and not set(line).isdisjoint(CURLY_QUOTES):
                raise Refusal(f"line {number} {CURLY_ADVICE}") from None
        raise


def hidden_suffix_advice(wanted: Path) -> str:
    """Notepad adds `.txt`, and Explorer hides it."""
    found = [
        each.name for each in wanted.parent.glob("*") if each.name.lower() == f"{wanted.name.lower()}.txt"
    ]
    return f"{found[0]} must be renamed to {wanted.name}; Windows may be hiding the .txt" if found else ""
