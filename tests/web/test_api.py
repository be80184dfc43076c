"""The public routes, as another program uses them."""

import json
import re
import subprocess
import sys

import pytest
import trio

from tests.fakes import BROKEN, Rig
from tests.needs import ROOT
from tests.web.site import host_on, serving, serving_a_client
from tests.web.test_guard import open_raw
from voice_pet.errors import LlmError
from voice_pet.events import Notice
from voice_pet.web import client as light
from voice_pet.web import feed
from voice_pet.web.controls import Controls
from voice_pet.web.conversation import Conversation

MANUAL = (ROOT / "docs" / "http-api.md").read_text("utf-8")


async def test_the_manual_names_every_field_and_route():
    async with serving_a_client() as (rig, client):
        await client.post("/api/reminders/save", json={"in_seconds": 600})
        state = (await client.get("/api/state")).json()
        controls = Controls(rig.pet, Conversation())
    quoted = set(re.findall(r"`(\w+)`", MANUAL))
    assert state.keys() | state["reminders"][0].keys() <= quoted
    for route in [*controls.reads, *controls.acts]:
        assert route in MANUAL or route.rpartition("/")[2] in quoted


async def test_an_idle_feed_looks_once_a_second_and_sends_only_heartbeats(
    autojump_clock, monkeypatch
):
    looks, lines, moment = [], [], feed._moment
    monkeypatch.setattr(feed, "_moment", lambda pet: looks.append(1) or moment(pet))

    async def read(changes):
        async for line in changes:
            lines.append(json.loads(line))

    async with Rig().running() as rig, trio.open_nursery() as nursery:
        host = host_on(rig.bus)
        host.pet = rig.pet
        nursery.start_soon(read, feed.Feed(host, Conversation()).changes(["input_level"]))
        await trio.sleep(20.5)
        assert "input_level" not in lines[0] and lines[1:] == [{}] * 4 and len(looks) == 21
        rig.pet.muted = True
        host.stir()
        await trio.sleep(0.01)
        assert lines[-1] == {"muted": True}
        nursery.cancel_scope.cancel()


async def test_a_question_can_be_waited_for_and_its_events_followed(fast_talker):
    head = "GET /api/events HTTP/1.0"
    async with serving_a_client() as (rig, client), await open_raw(rig, head) as events:
        received = await events.receive_some()
        answer = await client.post("/api/ask", json={"text": "你好", "wait": True})
        while b'"spoken"' not in received:
            received += await events.receive_some()
    assert answer.json() == {"text": "好的。"}
    seen = [json.loads(line) for line in received.partition(b"\r\n\r\n")[2].splitlines()]
    texts = {event["event"]: event.get("text") for event in seen}
    assert (texts["transcript"], texts["reply"]) == ("你好", "好的。")


async def test_the_client_raises_a_failed_turns_own_error(fast_talker):
    async with serving() as rig:
        rig.backend.replies = [LlmError("network", BROKEN)]
        question = {"text": "你好", "wait": True}
        with pytest.raises(LlmError) as failed:
            await trio.to_thread.run_sync(light.post, rig.paths, "/api/ask", question, None)
    assert (failed.value.message, failed.value.exit_status) == (BROKEN, 5)


def test_the_client_imports_nothing_heavy():
    code = "import sys, voice_pet.web.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"trio", "httpx", "numpy", "starlette"} & set(loaded)


async def test_a_bad_body_is_refused_and_changes_nothing():
    refusals = [
        ("ask", {"text": "你好", "wait": "yes"}, 400),
        ("say", {"text": " "}, 400),
        ("quiet", {"seconds": True}, 400),
        ("quiet", {"seconds": -1}, 400),
        ("quiet", {"seconds": 10**400}, 400),
        ("ticket", {"view": "elsewhere"}, 400),
        ("reminders/save", {"at": "tomorrow"}, 400),
        ("reminders/snooze", {"id": "gone"}, 404),
        ("reminders/restore", {"id": "gone"}, 404),
        ("notes/save", {"text": ""}, 400),
        ("notes/remove", {"id": "gone"}, 404),
        ("notes/clear", {}, 400),
    ]
    async with serving_a_client() as (_, client):
        before = (await client.get("/api/state")).json()
        for route, body, status in refusals:
            assert (await client.post(f"/api/{route}", json=body)).status_code == status, route
        assert (await client.get("/api/state")).json() == before


async def test_two_tickets_each_open_the_page_once():
    async with serving_a_client() as (_, client):
        urls = [(await client.post("/api/ticket", json={})).json()["url"] for _ in range(2)]
        statuses = []
        for url in urls * 2:
            headers = {"authorization": "Bearer " + url.partition("#ticket=")[2]}
            statuses.append((await client.post("/api/token", json={}, headers=headers)).status_code)
    assert statuses == [200, 200, 401, 401]


async def test_quit_is_answered_and_then_ends_the_host():
    async with serving_a_client() as (rig, client):
        with rig.bus.subscribe() as events, trio.fail_after(30):
            try:
                with trio.CancelScope(shield=True):
                    answer = await client.post("/api/quit", json={})
                await trio.sleep_forever()
            finally:
                last = events.receive_nowait()
    assert answer.json() == {} and isinstance(last, Notice) and last.reason == "quit"
