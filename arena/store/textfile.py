"""Small text files that people write."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from arena.engine.errors import Refusal

T = TypeVar("T")

MAX_FILE_BYTES = 256 * 1024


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
