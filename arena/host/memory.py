"""Giving back what finished matches held."""

import ctypes
import gc
import platform


def release_memory() -> None:
    """Takes longer than a tick may be late, so it is for when no match is in play."""
    # A pymunk space with a collision handler is a cycle, and its C memory brings no collection nearer.
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL("libc.so.6").malloc_trim(0)  # it keeps the holes in its heap unless asked
