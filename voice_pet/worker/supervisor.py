"""Keeps a model in a child process, where a crash, a hang or a stray print harms nothing."""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import IO, Any, Generic, Literal, TypeVar, cast

import trio
from attrs import Factory, define, field

from voice_pet.worker.child import Fault
from voice_pet.worker.spawning import NO_WINDOW, child_environment

LOAD_SECONDS = 180

Request = TypeVar("Request")
Result = TypeVar("Result")


class WorkerError(Exception):
    def __init__(self, reason: Literal["crashed", "timeout", "failed", "library"]) -> None:
        super().__init__(reason)
        self.reason = reason


class _Child:
    def __init__(self) -> None:
        # Not trio.open_process: it forks on a short-lived thread, and Linux sends the
        # parent-death signal when that thread ends.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "voice_pet.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=child_environment()
            | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            # Its own group misses the terminal's Ctrl-C, and is hung up if orphaned while stopped.
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | NO_WINDOW,
        )
        self.cpu_seconds = 0.0
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def ask(self, request: object, seconds: float) -> Any:
        with trio.move_on_after(seconds):
            reply = await trio.to_thread.run_sync(self._exchange, request, abandon_on_cancel=True)
            if isinstance(reply, Fault):
                raise WorkerError("library" if reply.missing_library else "failed")
            value, self.cpu_seconds = reply
            return value
        raise WorkerError("timeout")

    def _exchange(self, request: object) -> Any:
        try:
            pickle.dump(request, self._requests)
            self._requests.flush()
            return pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerError("crashed") from None

    async def stop(self) -> None:
        self._process.kill()
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(self._reap)

    def _reap(self) -> None:
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):  # closing flushes into a broken pipe
            self._requests.close()


@define
class _Job:
    request: object = field(repr=False)
    seconds: float
    done: trio.Event = Factory(trio.Event)
    result: Any = field(default=None, repr=False)
    abandoned: bool = False


class Worker(Generic[Request, Result]):
    """`build` is pickled and run in the child; it returns the function that answers requests."""

    def __init__(self, build: Callable[[], Callable[[Request], Result]]) -> None:
        self._build = build
        self._child: _Child | None = None
        self._submit, self._jobs = trio.open_memory_channel[_Job](0)

    @property
    def cpu_seconds(self) -> float:
        """The processor time that the child had used at its last reply."""
        return self._child.cpu_seconds if self._child else 0.0

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Started once the model has loaded; only that first load raises `WorkerError`."""
        try:
            await self._loaded_child()
            task_status.started()
            while True:
                await self._serve(await self._jobs.receive())
        finally:
            self._jobs.close()
            await self._discard_child()

    async def call(self, request: Request, seconds: float) -> Result:
        """Cancelling returns at once: a running inference ends unheard, a queued one never runs."""
        job = _Job(request, seconds)
        try:
            await self._submit.send(job)
            await job.done.wait()
        except trio.BrokenResourceError:
            raise WorkerError("crashed") from None
        finally:
            job.abandoned = True
        if isinstance(job.result, WorkerError):
            raise job.result
        return cast(Result, job.result)

    async def _serve(self, job: _Job) -> None:
        job.result = WorkerError("crashed")  # stands if the worker is shut down meanwhile
        try:
            child = await self._loaded_child()
            if not job.abandoned:
                job.result = await child.ask(job.request, job.seconds)
            return
        except WorkerError as error:
            job.result = error
        finally:
            job.done.set()
        await self._discard_child()
        with contextlib.suppress(WorkerError):  # the next request tries again, and reports it
            await self._loaded_child()

    async def _loaded_child(self) -> _Child:
        if self._child is None or not self._child.alive:
            await self._discard_child()
            try:
                self._child = _Child()
            except OSError:
                raise WorkerError("crashed") from None
            try:
                await self._child.ask(self._build, LOAD_SECONDS)
            except WorkerError:
                await self._discard_child()
                raise
        return self._child

    async def _discard_child(self) -> None:
        child, self._child = self._child, None
        if child:
            await child.stop()
