"""What a laptop must not do while it keeps score. Each lasts until this process ends."""

import ctypes
import os
import subprocess
import sys

# ES_CONTINUOUS, ES_SYSTEM_REQUIRED and ES_DISPLAY_REQUIRED. With Modern Standby, Windows falls
# asleep when the screen goes off, so that is held too.
_STAY_AWAKE = 0x80000003
_STANDARD_INPUT = -10
_QUICK_EDIT, _EXTENDED_FLAGS = 0x40, 0x80


def stay_awake() -> None:
    """Call it on the main thread: on Windows it ends with the thread. A closed lid still sleeps."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(_STAY_AWAKE))
    elif sys.platform == "darwin":
        subprocess.Popen(["/usr/bin/caffeinate", "-i", "-w", str(os.getpid())])


def ignore_console_clicks() -> None:
    """A click in Windows' console starts a selection, which stops every process that writes."""
    if sys.platform == "win32":
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_uint()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_INPUT))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
