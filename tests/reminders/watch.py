"""The keeper, running."""

from contextlib import asynccontextmanager

import trio

from voice_pet.tasks import background_tasks


@asynccontextmanager
async def running(desk):
    async with background_tasks() as nursery:
        nursery.start_soon(desk.reminders.run)
        yield desk


async def announced(desk, *, heard=True):
    """What is announced within a few seconds, or None."""
    with trio.move_on_after(8):
        token = await desk.center.next_announcement()
        desk.center.report(token.tag, heard=heard)
        await trio.sleep(1.5)
        return token.text
    return None
