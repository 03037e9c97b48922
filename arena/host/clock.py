"""The system's clock."""

import asyncio
import ctypes
import sys
from time import perf_counter

from arena.engine.clock import Clock

_GIL_SECONDS = 0.0005


def real_clock() -> Clock:
    """asyncio's own time is 16 ms coarse on some Windows."""
    loop = asyncio.get_running_loop()
    return Clock(perf_counter, loop.call_later, loop.call_soon)


def sharpen_timers() -> None:
    """Keep ticks on time. On Windows that takes 1 ms timers, even while no window of this process shows."""
    # Threads write replays and results. One that holds the GIL must hand it to a due tick promptly.
    sys.setswitchinterval(_GIL_SECONDS)
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)
        this_process, power_throttling = ctypes.c_void_p(-1), 4
        version, execution_speed, ignore_timer_resolution, off = 1, 1, 4, 0
        # One call each: Windows 10 refuses the second, and has no need of it.
        for policy in (execution_speed, ignore_timer_resolution):
            state = (ctypes.c_ulong * 3)(version, policy, off)
            ctypes.windll.kernel32.SetProcessInformation(
                this_process, power_throttling, state, ctypes.sizeof(state)
            )
