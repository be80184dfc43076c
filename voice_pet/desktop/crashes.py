"""Gives the window a last word when native code crashes.

Qt aborts with no message on a C++ exception, as when a system service is missing.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from voice_pet.errors import ConfigError

_FAULTS = ("SIGABRT", "SIGSEGV", "SIGILL", "SIGFPE", "SIGBUS")
LAST_WORD_SECONDS = 5


@contextmanager
def reporting_crashes(report: Callable[[str], object]) -> Iterator[None]:
    """On a crash, call `report` with the name of the fault, and end the process."""

    def last_word(fault: str) -> None:
        try:
            if sys.platform != "win32":
                signal.alarm(LAST_WORD_SECONDS)  # the crashed code may hold a lock that this needs
            report(fault)
        finally:
            os._exit(ConfigError.exit_status)

    with ExitStack() as restore:
        # A handler from `signal.signal` would run too late, so this one is given to the C library.
        on_signal = ctypes.CFUNCTYPE(None, ctypes.c_int)(
            lambda number: last_word(signal.Signals(number).name)
        )
        prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
        set_handler = prototype(("PyOS_setsig", ctypes.pythonapi))
        for number in (getattr(signal, name) for name in _FAULTS if hasattr(signal, name)):
            restore.callback(set_handler, number, set_handler(number, on_signal))
        if sys.platform == "win32":
            # A bundle's launcher has a C library of its own, which would take an uncaught
            # exception and end the process without raising any of those signals.
            pointers = ctypes.POINTER(ctypes.POINTER(ctypes.c_uint32))  # they lead to its code
            on_exception = ctypes.WINFUNCTYPE(None, pointers)(
                lambda exception: last_word(f"0x{exception[0][0]:08X}")
            )
            set_filter = ctypes.WINFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)(
                ("SetUnhandledExceptionFilter", ctypes.windll.kernel32)
            )
            restore.callback(set_filter, set_filter(on_exception))
        yield
