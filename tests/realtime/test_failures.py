"""Failed sessions and the limits: each is named, announced and followed by standby."""

import base64
import json
import logging

import pytest
import trio

from tests.realtime.rig import failure, failures, talking
from tests.realtime.server import Reply, Service, error_event
from voice_pet.notify.policies import replacement_text
from voice_pet.realtime import failures as causes
from voice_pet.realtime.endpoint import MAX_MESSAGE_BYTES
from voice_pet.realtime.response import MAX_RESPONSE_CHARS

pytestmark = pytest.mark.usefixtures("autojump_clock")


def replying(*args, **fields):
    return {"replies": [Reply(*args, **fields)]}


FAULTS = {
    "401": ({"reject": (401, "SECRET")}, causes.BAD_KEY),
    "404": ({"reject": (404, "SECRET")}, causes.REFUSED),
    "403": ({"reject": (403, "SECRET")}, causes.FORBIDDEN),
    "403 overdue": ({"reject": (403, '{"code":"AccountOverdueError"}')}, causes.NO_QUOTA),
    "filter": (replying("", status="failed", error_code="data_inspection_failed"), causes.FILTERED),
    "429": ({"reject": (429, "SECRET")}, causes.BUSY),
    "503": ({"reject": (503, "SECRET")}, causes.BUSY),
    "429 quota": ({"reject": (429, '{"error":{"code":"insufficient_quota"}}')}, causes.NO_QUOTA),
    "400 arrears": ({"reject": (400, '{"code":"Arrearage"}')}, causes.NO_QUOTA),
    "key event": ({"greeting": error_event("invalid_api_key")}, causes.BAD_KEY),
    "bad voice": ({"greeting": error_event("invalid_value")}, causes.REFUSED),
    "mute": ({"greeting": ""}, causes.NO_ANSWER),
    "not JSON": ({"greeting": "<html>SECRET"}, causes.GARBLED),
    "big message": ({"greeting": "x" * (MAX_MESSAGE_BYTES + 1)}, causes.TOO_BIG),
    "quota": (replying("", status="failed", error_code="insufficient_quota"), causes.NO_QUOTA),
    "quota event": (replying(refuse="insufficient_quota"), causes.NO_QUOTA),
    "stall": (replying("", then="ignore"), causes.STALLED),
    "empty": (replying(""), causes.EMPTY),
    "long text": (replying("长" * (MAX_RESPONSE_CHARS + 1)), causes.TOO_LONG),
    "drops twice": ({"replies": [Reply("", then="drop")] * 2}, causes.DROPPED),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failure_is_announced_and_the_next_question_is_answered(fault):
    script, cause = FAULTS[fault]
    no_cue = {"listen": {"thinking_cue_seconds": 0}}
    async with talking(Service(**script), toml=no_cue, tts=True) as (rig, service):
        await rig.ask("你好吗")
        assert failures(rig) == [failure(cause)]
        assert rig.spoken == [("replacement", "completed")]
        assert "".join(rig.voice.calls) == replacement_text(cause.kind, "zh-CN")
        service.reject = service.greeting = None
        await rig.ask("现在呢")
    assert rig.spoken[-1] == ("normal", "completed")


async def test_insufficient_quota_is_a_rate_limit_at_dashscope_in_this_mode_too():
    async with talking(Service(True, [Reply(refuse="insufficient_quota")]), tts=True) as (rig, _):
        await rig.ask("你好吗")
    assert failures(rig) == [failure(causes.BUSY)]


async def test_with_no_voice_an_unreachable_service_gets_the_clip():
    async with talking(Service(down=True)) as (rig, _):
        await rig.ask("你好吗")
        await rig.until(lambda: ("fallback_clip", "completed") in rig.spoken)
    assert [found[:2] for found in failures(rig)] == [("LIVE_REALTIME_FAILED", "network")]
    assert rig.pet.last_error.code == "LIVE_REALTIME_FAILED"


async def test_a_reply_that_breaks_off_is_not_asked_again():
    async with talking(Service(replies=[Reply(ms=2000, then="drop")]), tts=True) as (rig, service):
        await rig.ask("你好吗")
    assert failures(rig) == [failure(causes.DROPPED)] and len(service.sessions) == 1
    assert rig.spoken[-1] == ("replacement", "completed")


async def test_endless_audio_is_refused():
    minute = base64.b64encode(bytes(60 * 48_000)).decode()
    async with talking(Service(replies=[Reply(then="ignore")]), tts=True) as (rig, service):
        rig.pet.ask("你好吗")
        await rig.until_state("speaking")
        [session] = service.sessions
        event = {"type": "response.output_audio.delta", "response_id": session.active}
        for _ in range(9):
            await session.send_raw(json.dumps(event | {"delta": minute}))
        await trio.sleep(1)
        assert not rig.errors
        await session.send_raw(json.dumps(event | {"delta": minute}))
        await rig.until_state("standby")
    assert failures(rig) == [failure(causes.TOO_LONG)]
    assert rig.output.audible_seconds < 10


@pytest.mark.parametrize("broken", ["AudioDecoder.feed", "encode_question"])
async def test_a_local_fault_is_not_announced_as_the_models(monkeypatch, broken):
    monkeypatch.setattr(f"voice_pet.realtime.wire.{broken}", None)
    async with talking(tts=True) as (rig, _):
        await rig.ask("你好吗")
    assert rig.errors == ["LIVE_INTERNAL_FAILED"] and not rig.voice.calls


async def test_a_broken_speaker_is_not_the_models_fault():
    async with talking(tts=True) as (rig, service):
        rig.output.broken = True
        await rig.ask("你好吗")
        await rig.until(lambda: service.sent("conversation.item.delete"))
    assert rig.errors == ["LIVE_PLAYBACK_FAILED"]


async def test_debug_logging_records_neither_key_nor_words(caplog):
    caplog.set_level(logging.DEBUG)
    async with talking() as (rig, _):
        await rig.ask("你好吗")
    assert {record.name for record in caplog.records} == {"websockets.server"}
