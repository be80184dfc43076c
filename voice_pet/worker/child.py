"""The worker process: it builds one model, then answers requests until its parent goes.

Messages are pickles on stdin and stdout, which only the parent holds. The first request is the
function that builds the model. Each reply is a value with the processor time used so far, or a
`Fault`.
"""

import ctypes
import os
import pickle
import queue
import signal
import sys
import threading
import time
from typing import Any, BinaryIO, NamedTuple

_PR_SET_PDEATHSIG = 1


class Fault(NamedTuple):
    """An exception's text may quote the user, so only its kind leaves the child."""

    missing_library: bool


def _read_requests(pipe: BinaryIO, requests: queue.SimpleQueue[Any]) -> None:
    """On its own thread, so that the parent's death is noticed during an inference too."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _reply(replies: BinaryIO, value: object) -> None:
    pickle.dump(value, replies)
    replies.flush()


def main() -> None:
    if sys.platform == "linux":  # this ends even a stopped or deadlocked process
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the user's words
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # the parent has pointed 2 at the null device
    # On Windows, loading a DLL waits behind any read that is pending on the standard input.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=[pipe, requests], daemon=True).start()
    try:
        model = requests.get()()
        _reply(replies, (None, time.process_time()))
        while True:
            _reply(replies, (model(requests.get()), time.process_time()))
    except Exception as error:  # noqa: BLE001 - the parent reports it and starts another child
        _reply(replies, Fault(missing_library=isinstance(error, ImportError)))
        os._exit(1)
