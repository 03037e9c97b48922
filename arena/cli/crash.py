"""What someone who started the app with a double click sees when it cannot go on."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.engine.errors import Refusal
from arena.store.logs import log_file, start_logging

log = logging.getLogger(__name__)


@contextmanager
def reporting_crashes(data_dir: Path) -> Iterator[None]:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    path = log_file(data_dir, "window")
    try:
        flush_log = start_logging(path)
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            log.exception("Arena has crashed")
            flush_log()  # the dialog holds the GIL, and the user may read the log before closing it
            _show(f"Arena has crashed: {error}\n\nThe details are in\n{path}")
            sys.exit(1)
    except Refusal as refusal:
        if sys.__stderr__ is None:
            _show(f"Arena cannot start: {refusal}")
        raise


def _show(message: str) -> None:
    import pygame

    with suppress(pygame.error):  # there may be no screen to show it on
        pygame.display.message_box("Arena has stopped", message, "error")
