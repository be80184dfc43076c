"""Schedules against the calendar, and the fields that the page and the tools give them in."""

import json
from datetime import datetime, timedelta
from itertools import islice, pairwise

import pytest
import trio

from tests.skills.desk import AFTERNOON, Desk
from voice_pet.errors import InputError
from voice_pet.reminders.schedule import EVERY_DAY, Repeat
from voice_pet.tools.tool import ToolError

READ_BACK = [
    (
        "每周一三五早上八点提醒我",
        "每周一、周三、周五早上8点",
        "every Monday and Wednesday and Friday at 8 AM",
    ),
    ("每天早上七点提醒我除了周日", "除周日外每天早上7点", "every day except Sunday at 7 AM"),
    ("每月最后一天晚上八点提醒我", "每月最后一天晚上8点", "every month on the last day at 8 PM"),
    (
        "每月第二个周二上午九点提醒我",
        "每月第2个周二上午9点",
        "every month on the second Tuesday at 9 AM",
    ),
    (
        "每年农历八月十五晚上七点提醒我",
        "每年农历八月十五晚上7点",
        "every year on the 15th of lunar month 8 at 7 PM",
    ),
    ("每隔一小时提醒我", "每隔1小时（从今天下午4点起）", "every hour, starting today at 4 PM"),
    (
        "每隔90分钟提醒我，共三次",
        "每隔1小时30分钟（从今天下午4点半起，共3次）",
        "every 1 hour 30 minutes, starting today at 4:30 PM, 3 times",
    ),
    ("每天早晚八点提醒我", "每天早上8点和晚上8点", "every day at 8 AM and 8 PM"),
    (
        "工作日九点到下午五点每两小时提醒我",
        "每个工作日上午9点到下午5点每隔两小时",
        "every workday from 9 AM to 5 PM, every 2 hours",
    ),
    (
        "连续三天晚上八点提醒我",
        "每天晚上8点（到6月12日星期五为止）",
        "every day at 8 PM, until Friday, June 12",
    ),
    ("每两天晚上八点提醒我", "每两天晚上8点（从今天起）", "every 2 days at 8 PM, starting today"),
    (
        "每月20号上午九点提前两天提醒我",
        "每月20号上午9点（提前两天）",
        "every month on the 20th at 9 AM, 2 days ahead",
    ),
]


def rings(desk, pattern="%m-%d"):
    return [
        f"{datetime.fromisoformat(at):{pattern}}" for at in desk.reminders.describe()[0]["upcoming"]
    ]


@pytest.mark.parametrize(("said", "chinese", "english"), READ_BACK)
def test_a_schedule_is_read_back_and_its_form_sets_it_again(said, chinese, english):
    desk, again = Desk(now=AFTERNOON), Desk(now=AFTERNOON)
    assert desk.say(said) == f"好的，{chinese}提醒你。"
    (shown,) = desk.reminders.describe()
    assert shown["schedule"].en == english
    trio.run(again.reminders.submit, json.loads(json.dumps(shown["form"])) | {"id": ""})
    assert again.reminders.describe()[0]["upcoming"] == shown["upcoming"]


def test_workdays_follow_chinas_holidays_and_make_up_days():
    desk = Desk(now="2026-09-28 10:00")
    assert desk.say("工作日早上七点叫我") == "好的，每个工作日早上7点叫你。"
    assert rings(desk)[:6] == ["09-29", "09-30", "10-08", "10-09", "10-10", "10-12"]


def test_workdays_are_monday_to_friday_in_english():
    desk = Desk({"locale": "en-US"}, now="2026-09-28 10:00")
    desk.say("Wake me at 7 on workdays")
    assert rings(desk)[:5] == ["09-29", "09-30", "10-01", "10-02", "10-05"]


def test_a_year_without_its_make_up_days_is_said():
    desk = Desk(now="2060-09-28 10:00")
    assert "还没有2060年的调休安排" in desk.say("工作日早上七点叫我")
    assert "10-01" not in rings(desk)


def test_daylight_saving_keeps_wall_times_and_the_gaps_between_doses(zone):
    zone("EST5EDT,M3.2.0,M11.1.0")
    for eve, hours in (("2030-03-09", ["03:30", "02:30"]), ("2030-11-02", ["02:30", "02:30"])):
        now = datetime.fromisoformat(f"{eve} 12:00").astimezone()
        daily = islice(Repeat(EVERY_DAY, 2, 30).rings(now), 2)
        assert [f"{ring:%H:%M}" for ring in daily] == hours
        doses = islice(Repeat(EVERY_DAY, 12, 0, step=28_800, start=now).rings(now), 5)
        assert {b - a for a, b in pairwise(doses)} == {timedelta(hours=8)}


def test_an_hour_that_comes_twice_rings_once(zone):
    zone("EST5EDT,M3.2.0,M11.1.0")
    repeat = Repeat(EVERY_DAY, 1, 30)
    first = repeat.after(datetime.fromisoformat("2030-11-03 00:00").astimezone())
    assert (first.day, repeat.after(first).day) == (3, 4)


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"in_seconds": "90", "at": "", "label": "茶"}, "+90 茶"),
        ({"at": "7:30"}, "06-11 07:30"),
        ({"at": "2026-06-12 09:00", "advance_minutes": 15}, "06-12 08:45"),
        ({"at": "08:00", "weekdays": [0, 2]}, "06-15 08:00 [02]"),
        ({"at": "08:00", "repeat": "daily", "count": 2}, "06-11 08:00 (06-12, x2)"),
        ({"at": "2027-01-31T09:00", "repeat": "monthly"}, "01-31 09:00 (02-28, 03-31, ..)"),
        ({"at": "2026-08-15T09:00", "lunar": True}, "09-25 09:00"),
        ({"every_minutes": 30}, "06-10 15:30 (16:00, 16:30, ..)"),
    ],
)
async def test_a_form_sets_a_reminder(form, expected):
    desk = Desk(now=AFTERNOON)
    await desk.reminders.submit(form)
    assert desk.set == [expected]


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"at": "2026-06-12"},
        {"at": "25:00"},
        {"at": "2026-13-01T08:00", "lunar": True},
        {"at": "08:00", "lunar": True, "repeat": "yearly"},
        {"at": "9999-12-31T23:59", "repeat": "daily"},
        {"at": "08:00", "repeat": "fortnightly"},
        {"at": "08:00", "weekdays": [7]},
        {"at": "08:00", "weekdays": "135"},
        {"at": "08:00", "count": 3},
        {"at": "08:00", "repeat": "daily", "until": "2020-01-01"},
        {"at": "08:00", "repeat": "daily", "every": -1},
        {"at": "08:00", "label": ["x"]},
        {"at": "08:00", "advance_minutes": float("inf")},
        {"every_minutes": 0.1},
        {"every_minutes": float("nan")},
        {"at": "08:00", "colour": "red"},
        {"id": "nothing", "label": "x"},
    ],
    ids=str,
)
async def test_a_bad_form_is_refused_in_words(form):
    desk = Desk(now=AFTERNOON)
    with pytest.raises(InputError):
        await desk.reminders.submit(form)
    assert desk.set == []


async def test_renaming_by_form_does_not_restart_a_timer():
    desk = Desk()
    timer = await desk.reminders.submit({"in_seconds": 600})
    desk.wait(minutes=3)
    renamed = await desk.reminders.submit(desk.reminders.describe()[0]["form"] | {"label": "面"})
    assert (renamed.id, renamed.due, renamed.label) == (timer.id, timer.due, "面")


async def test_the_tools_can_do_what_the_skill_can():
    desk = Desk(now=AFTERNOON)
    tools = {tool.name: tool.run for tool in desk.skills.tools}
    weekly = {"kind": "alarm", "at": "2026-06-11T07:00", "repeat_on": ["mon", "thu"]}
    id = json.loads(await tools["set_reminder"](weekly))["id"]
    for name, arguments, expected in (
        ("set_reminder", {"at": "07:30"}, ["06-11 07:30 [03]"]),
        ("set_reminder", {"label": "跑步"}, ["06-11 07:30 [03] 跑步"]),
        ("change_reminder", {"action": "extend", "seconds": -600}, ["06-11 07:20 [03] 跑步"]),
        ("change_reminder", {"action": "pause"}, ["06-11 07:20 [03] 跑步 paused"]),
        ("change_reminder", {"action": "resume"}, ["06-11 07:20 [03] 跑步"]),
        ("cancel_reminder", {}, []),
        ("change_reminder", {"action": "restore"}, ["06-11 07:20 [03] 跑步"]),
        (
            "change_reminder",
            {"action": "skip", "on": "2026-06-15"},
            ["06-11 07:20 (06-18, 06-22, ..) 跑步"],
        ),
        ("set_reminder", {"repeat": "none"}, ["06-11 07:20 跑步"]),
    ):
        await tools[name](arguments | {"id": id})
        assert desk.set == expected, arguments
    with pytest.raises(ToolError, match="no such reminder"):
        await tools["cancel_reminder"]({"id": f"{id},other"})
    assert json.loads(await tools["list_reminders"]({}))["total"] == 1
