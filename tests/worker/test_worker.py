import subprocess
import sys
from contextlib import asynccontextmanager

import psutil
import pytest
import trio
import trio.testing

from tests.needs import ROOT
from tests.worker import toy
from voice_pet.tasks import background_tasks
from voice_pet.worker.supervisor import Worker, WorkerError

PATIENCE = 60


@asynccontextmanager
async def started(build=toy.build):
    async with background_tasks() as nursery:
        worker = Worker(build)
        await nursery.start(worker.run)
        yield worker


async def process_of(worker):
    return psutil.Process((await worker.call("pid", PATIENCE))["pid"])


async def until(condition):
    with trio.fail_after(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.01)


def has_ended(process):
    try:
        # A zombie's other threads must go too before its parent can see that it has ended.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


async def test_the_child_prints_nothing_holds_no_key_and_ends_with_its_nursery(capfd, monkeypatch):
    monkeypatch.setenv("VOICE_PET_LLM_API_KEY", "sk-secret")
    monkeypatch.setenv("ANY_OTHER_NAME", "sk-secret")
    async with started() as worker:
        reply = await worker.call("print", PATIENCE)
    assert "sk-secret" not in reply["environment"].values()
    assert capfd.readouterr() == ("", "")
    assert not psutil.pid_exists(reply["pid"])
    with pytest.raises(WorkerError):
        await worker.call("late", PATIENCE)


async def test_a_crash_or_an_exception_costs_only_that_request():
    async with started() as worker:
        for request, reason in [("exit", "crashed"), ("raise", "failed")]:
            with pytest.raises(WorkerError, match=f"^{reason}$"):
                await worker.call(request, PATIENCE)
        assert (await worker.call("next", PATIENCE))["served"] == ["next"]


async def test_a_child_killed_while_idle_costs_nothing():
    async with started() as worker:
        child = await process_of(worker)
        child.kill()
        await until(lambda: has_ended(child))
        assert await process_of(worker) != child


async def test_a_frozen_child_costs_one_request_and_is_replaced():
    async with started() as worker:
        child = await process_of(worker)
        child.suspend()
        with pytest.raises(WorkerError, match="timeout"):
            await worker.call("lost", 0.05)
        assert await process_of(worker) != child
        assert has_ended(child)


async def test_cancelling_waits_for_no_inference_and_drops_what_was_queued(tmp_path):
    busy = tmp_path / "busy"
    async with started() as worker:
        async with trio.open_nursery() as callers:
            callers.start_soon(worker.call, busy, PATIENCE)
            await until(busy.exists)
            callers.start_soon(worker.call, "queued", PATIENCE)
            await trio.testing.wait_all_tasks_blocked()
            callers.cancel_scope.cancel()
        busy.unlink()
        assert (await worker.call("next", PATIENCE))["served"] == [busy, "next"]


async def test_a_missing_library_is_told_apart():
    with pytest.raises(WorkerError, match="library"):
        async with started(toy.build_without_library):
            pass


PET = """
import sys, trio
from pathlib import Path
from tests.worker import toy
from voice_pet.worker.supervisor import Worker

async def main():
    async with trio.open_nursery() as nursery:
        worker = Worker(toy.build)
        await nursery.start(worker.run)
        await worker.call(Path(sys.argv[1]), 60)

trio.run(main)
"""


@pytest.mark.parametrize("frozen", [False, True])
async def test_killing_the_pet_leaves_no_child(tmp_path, frozen):
    if frozen and sys.platform == "win32":
        pytest.skip("Windows does not end a suspended orphan")
    busy = tmp_path / "busy"
    with subprocess.Popen([sys.executable, "-c", PET, busy], cwd=ROOT) as pet:  # noqa: ASYNC220
        try:
            await until(busy.exists)
            child = psutil.Process(pet.pid).children(recursive=True)[-1]
            if frozen:
                child.suspend()
        finally:
            pet.kill()
    try:
        await until(lambda: has_ended(child))
    finally:
        if not has_ended(child):
            child.kill()
