"""A process between the host and a bot, on POSIX. It ends the bot's whole tree when its own stdin closes.

That pipe closes when the host ends, even by SIGKILL, which no handler in the host could see.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

assert sys.platform != "win32"

_PR_SET_CHILD_SUBREAPER = 36
_NOT_RUNNABLE = 126


def keep(command: list[str], daemons: bool) -> None:
    """Exits when all of the tree has, with the command's own exit code."""
    if sys.platform == "linux":
        # Adopt orphans, so that a daemon which `start.sh` leaves behind stays in the tree.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    if getattr(sys, "frozen", False):
        # Else the system's node or java would load the frozen app's libraries.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # a bot on Arena's Python sets it again
    try:
        first = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"{command[0]} cannot be run: {error.strerror}", flush=True)
        os._exit(_NOT_RUNNABLE)
    signal.signal(signal.SIGTERM, lambda *_: _end_tree())
    threading.Thread(target=_end_with_host, daemon=True).start()
    code = 0
    with suppress(ChildProcessError):
        while True:
            pid, status = os.wait()
            if pid == first.pid:
                code = os.waitstatus_to_exitcode(status)
                if code or not daemons:
                    _end_tree()
    os._exit(code if code >= 0 else 128 - code)


def _end_with_host() -> None:
    os.read(0, 1)
    while True:  # until the last has been reaped, as one may fork while it is being listed
        _end_tree()


def _end_tree() -> None:
    import psutil

    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
