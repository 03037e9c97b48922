"""The secret by which a host knows this window's people again, when it is that host's guest."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

FILE_NAME = "device-secret"


def device_secret(data_dir: Path) -> str:
    """Where it cannot be saved, each visit gets a new one, and the window's people are newcomers."""
    path = data_dir / FILE_NAME
    with suppress(OSError, UnicodeError):
        if re.fullmatch("[0-9a-f]{32}", saved := path.read_text(encoding="ascii").strip()):
            return saved
    secret = secrets.token_hex(16)
    with suppress(OSError):
        data_dir.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(f"{secret}\n", encoding="ascii")
    return secret
