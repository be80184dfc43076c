"""Do not disturb, quiet hours, events that each count, and what the LLM is told."""

from datetime import datetime, timedelta

import pytest
import trio

from voice_pet.config.load import build_settings
from voice_pet.errors import InputError
from voice_pet.events import EventBus
from voice_pet.notify.center import RECENT_SECONDS, NotificationCenter
from voice_pet.notify.records import NotificationEvent, Policy

pytestmark = pytest.mark.usefixtures("autojump_clock")
EVENING = datetime(2030, 5, 15, 21).astimezone()
HOUR = 3600


def center_of(**table):
    began = trio.current_time()
    center = NotificationCenter(
        build_settings({"voice_notifications": table}, {}),
        EventBus(),
        lambda: EVENING + timedelta(seconds=trio.current_time() - began),
    )
    center.register(Policy("build", {"warning": {"zh-CN": "{project}失败了"}}))
    return center


def build(project, **more):
    return NotificationEvent("build", "build:all", params={"project": project}, **more)


async def said(center, seconds=10):
    texts = []
    with trio.move_on_after(seconds):
        while token := await center.next_announcement():
            texts.append(token.text)
            center.report(token.tag, heard=True)
    return texts


async def test_events_that_each_count_are_each_said():
    center, texts = center_of(), []
    for each in (False, False, True, True):
        center.publish(build("甲", each=each))
        texts.append(await said(center))
    assert texts == [["甲失败了"], [], ["甲失败了"], ["甲失败了"]]
    center.publish(build("甲", each=True))
    center.publish(build("乙", each=True))
    assert await said(center) == ["甲失败了", "乙失败了"]
    center.publish(build("丙", each=True))
    center.publish(build("丙", state="resolved"))
    assert center.snapshot() == []


async def test_what_waited_is_summed_up_once_afterwards():
    center = center_of()
    center.do_not_disturb(60)
    for project in "甲乙甲":
        center.publish(build(project, each=True))
    center.remind("pills", "该吃药了。")
    center.publish(NotificationEvent("battery", "battery:device"))
    center.publish(NotificationEvent("battery", "battery:device", state="resolved"))
    assert (center.prepare_tail(()), await said(center, 59)) == (None, [])
    assert await said(center) == ["免打扰期间有4条通知。甲失败了。这条共2次。乙失败了。该吃药了。"]
    assert not center.remind("pills", "该吃药了。")
    center.say("你好")
    assert (center.quiet_until, await said(center)) == (None, ["你好"])


async def test_a_summary_that_was_cut_is_said_again_and_owns_up_to_losses():
    center = center_of(max_pending=2)
    center.do_not_disturb(HOUR)
    for project in "甲乙丙":
        center.publish(build(project, each=True))
    center.do_not_disturb(None)
    cut = await center.next_announcement()
    center.report(cut.tag, heard=False)
    assert cut.text.endswith("另有1条没能留下。")
    assert await said(center) == [cut.text]


async def test_quiet_hours_cross_midnight_and_can_be_ended_for_one_night():
    center = center_of(quiet_hours="22:00-07:00")
    morning = EVENING + timedelta(hours=10)
    assert center.quiet_until is None
    center.do_not_disturb(2 * HOUR)
    assert center.quiet_until == morning
    await trio.sleep(5 * HOUR)
    assert center.quiet_until == morning
    center.do_not_disturb(None)
    assert center.quiet_until is None
    await trio.sleep(24 * HOUR)
    assert center.quiet_until == morning + timedelta(days=1)


@pytest.mark.parametrize("seconds", [-1, float("nan"), 8 * 86_400, True, "60"])
async def test_a_bad_length_is_refused(seconds):
    with pytest.raises(InputError):
        center_of().do_not_disturb(seconds)


async def test_the_llm_is_told_of_recent_announcements_but_never_of_private_ones():
    center = center_of(private_codes=["say"])
    center.do_not_disturb(1)
    center.publish(build("甲"))
    center.say("秘密")
    summary = await center.next_announcement()
    assert (summary.private, center.recent_announcements()) == (True, ())
    center.report(summary.tag, heard=True)
    assert center.recent_announcements() == ("甲失败了",)
    await trio.sleep(RECENT_SECONDS + 1)
    assert center.recent_announcements() == ()


async def test_a_change_of_settings_keeps_what_is_pending_and_registered():
    center = center_of()
    center.publish(build("甲", each=True))
    center.configure(build_settings({"voice_notifications": {"max_pending": 5}}, {}))
    center.publish(build("乙", each=True))
    assert await said(center) == ["甲失败了", "乙失败了"]
