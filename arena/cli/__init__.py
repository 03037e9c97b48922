"""The command line. Each command imports what it needs when it runs, so that all of them start quickly."""

import multiprocessing
import os
import sys


def main() -> None:
    # A windowed exe has no streams, and neither have its children.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        getattr(sys, name).reconfigure(encoding="utf-8", errors="backslashreplace")
    # NumPy's arrays are small here, and its idle threads would spin on the cores that ticks need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    multiprocessing.freeze_support()

    if sys.argv[1:2] == ["python"]:
        from arena.cli.interpreter import interpret

        interpret(sys.argv[2:])
    else:
        from arena.cli.commands import run

        run(sys.argv[1:])
