"""`arena python FILE [ARGS]`: runs a Python bot on a PC that has no Python but Arena's own."""

import runpy
import sys
import traceback
from pathlib import Path


def interpret(arguments: list[str]) -> None:
    # A frozen interpreter ignores PYTHONUNBUFFERED, and the inspector wants each line as it is printed.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    match arguments:
        case ["-P", "-c", code, *rest] | ["-c", code, *rest]:
            sys.argv = ["-c", *rest]
            exec(code, {"__name__": "__main__"})
        case [file, *_] if Path(file).is_file():
            sys.argv = arguments
            sys.path.insert(0, str(Path(file).resolve().parent))
            _run(file)
        case _:
            sys.exit("arena python takes a file that exists, or -c CODE")


def _run(file: str) -> None:
    """A crash reads as it would under a plain Python, with nothing of Arena's round it."""
    try:
        runpy.run_path(file, run_name="__main__")
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != file:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)
