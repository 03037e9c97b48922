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
        start_logging(path)
        yield
    except Refusal as refusal:
        if sys.__stderr__ is None:
            _show(f"Arena cannot start: {refusal}")
        raise
    except Exception as error:
        log.exception("Arena has crashed")
        _show(f"Arena has crashed: {error}\n\nThe details are in\n{path}")
        sys.exit(1)


def _show(message: str) -> None:
    import pygame

    with suppress(pygame.error):  # there may be no screen to show it on
        pygame.display.message_box("Arena has stopped", message, "error")
