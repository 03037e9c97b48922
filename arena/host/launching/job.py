"""A Windows Job Object: every process in it ends when its handle closes, as it does if the host is killed."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes
from functools import cache

assert sys.platform == "win32"

_PROCESS_ID_LIST = 3
_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # rather than wait on a dialog
_SET_QUOTA_AND_TERMINATE = 0x0101
_MAX_LISTED = 1024

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64-bit Windows, of which only the flags are used."""

    _fields_ = (("times", ctypes.c_int64 * 2), ("flags", wintypes.DWORD), ("rest", ctypes.c_uint64 * 15))


class _ProcessIds(ctypes.Structure):
    _fields_ = (
        ("assigned", wintypes.DWORD),
        ("listed", wintypes.DWORD),
        ("ids", ctypes.c_size_t * _MAX_LISTED),
    )


class Job:
    def __init__(self) -> None:
        self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        _check(
            _kernel.SetInformationJobObject(
                self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
        )

    def add(self, pid: int) -> None:
        process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        try:
            _check(_kernel.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel.CloseHandle(process)

    def pids(self) -> list[int]:
        found = _ProcessIds()
        if self._handle:
            _kernel.QueryInformationJobObject(
                self._handle, _PROCESS_ID_LIST, ctypes.byref(found), ctypes.sizeof(found), None
            )
        return list(found.ids[: found.listed])

    def close(self) -> None:
        if self._handle:
            _kernel.CloseHandle(self._handle)
            self._handle = wintypes.HANDLE()


@cache
def contain_children() -> None:
    """Put this process in a job too, for a child whose own job it did not live to add it to."""
    Job().add(os.getpid())


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


@contextmanager
def system_libraries() -> Iterator[None]:
    """A child inherits the frozen app's DLL folder, where a bot's node or java would find the wrong ones."""
    _kernel.SetDllDirectoryW(None)
    try:
        yield
    finally:
        _kernel.SetDllDirectoryW(getattr(sys, "_MEIPASS", None))
