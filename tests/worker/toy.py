"""A model that does as it is told. It is imported by real worker processes."""

import os
import time
from pathlib import Path


def build():
    served = []

    def answer(request):
        served.append(request)
        if isinstance(request, Path):  # busy until the test removes the file
            request.touch()
            while request.exists():
                time.sleep(0.01)
        elif request == "exit":
            os._exit(255)
        elif request == "raise":
            raise ValueError("the user's words")
        elif request == "print":
            os.write(1, b"the user's words")
            os.write(2, b"the user's words")
        return {"pid": os.getpid(), "served": served, "environment": dict(os.environ)}

    return answer


def build_without_library():
    import no_such_library  # noqa: F401
