"""The log, on the terminal and in the user's data folder."""

import atexit
import faulthandler
import logging
import queue
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

from arena.engine.errors import Refusal

_MAX_WAITING_LINES = 2000
_MAX_FILE_BYTES = 2_000_000


class _DroppingQueue(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            super().enqueue(record)


def log_file(data_dir: Path, name: str) -> Path:
    return data_dir / "logs" / f"{name}.log"


def start_logging(path: Path, *, to_terminal: bool = True) -> Callable[[], None]:
    """A thread does the writing, so that a slow disk or a full pipe never holds up a tick.

    What this returns waits until all has been written.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(path, "a", _MAX_FILE_BYTES, 1, "utf-8", errors="backslashreplace")
    except OSError as error:
        raise Refusal(
            f"{path} cannot be written ({error.strerror}); choose a folder with --data-dir"
        ) from None
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    # An abort inside Chipmunk or SDL gets no further than this. A file of its own, as the log is rotated.
    faulthandler.enable(path.with_suffix(".fatal.log").open("a"))
    terminal = logging.StreamHandler()
    terminal.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    lines: queue.Queue[logging.LogRecord] = queue.Queue(_MAX_WAITING_LINES)
    writer = QueueListener(lines, file, terminal) if to_terminal else QueueListener(lines, file)
    writer.start()
    atexit.register(writer.stop)
    logging.getLogger().addHandler(_DroppingQueue(lines))
    logging.getLogger("arena").setLevel(logging.INFO)
    return lines.join
