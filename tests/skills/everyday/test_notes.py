"""What is stored, and that no fault of the file loses a note in silence."""

import json
import os
import sys

import pytest

from tests.skills.everyday.home import Home
from voice_pet.errors import InputError
from voice_pet.notes.notebook import MAX_NOTES


async def test_only_what_was_asked_for_is_stored_and_it_survives_a_restart(tmp_path):
    home, file = Home(state_dir=tmp_path), tmp_path / "notes.json"
    for said in ("我的秘密是什么", "记一下车停在B2", "把牛奶加到购物清单", "23乘以47"):
        await home.say(said)
    assert "秘密" not in file.read_text("utf-8")
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
    again = Home({"locale": "en-US"}, state_dir=tmp_path)
    await again.say("add eggs to my shopping list")
    assert again.kept == ["车停在B2", "购物清单/牛奶", "购物清单/eggs"]
    again.notes.clear()
    assert list(tmp_path.iterdir()) == []


async def test_the_newest_note_answers_with_its_day():
    home = Home()
    await home.say("记一下车停在B2")
    home.wait(days=3)
    await home.say("记一下车停在A5")
    home.wait(days=1)
    assert await home.say("我的车停哪了") == "你昨天记的是：车停在A5。"
    assert await home.say("删掉车的笔记") == "有2条笔记都对得上，请说得具体些。"


async def test_clearing_notes_asks_first_and_a_list_can_be_brought_back():
    home = Home()
    for said in ("记一下车停在B2", "把牛奶加到清单", "清空笔记", "取消", "清空购物清单", "撤销"):
        await home.say(said)
    assert sorted(home.kept) == ["购物清单/牛奶", "车停在B2"]
    for said in ("清空笔记", "是的"):
        await home.say(said)
    assert home.kept == ["购物清单/牛奶"]


async def test_a_full_disk_is_said_and_changes_nothing(tmp_path, monkeypatch):
    home = Home(state_dir=tmp_path)
    await home.say("记一下车停在B2")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "没能保存" in await home.say("记一下门牌是302")
    assert home.kept == Home(state_dir=tmp_path).kept == ["车停在B2"]


async def test_a_damaged_file_is_kept_salvaged_and_spoken_of(tmp_path):
    first, file = Home(state_dir=tmp_path), tmp_path / "notes.json"
    first.notes.add_all(["一", "二"])
    file.write_bytes(damaged := file.read_bytes()[:-20])
    assert await Home(state_dir=tmp_path).say("我有哪些笔记") == (
        "你有1条笔记：一。笔记文件损坏过，有些笔记可能丢了。"
    )
    assert (tmp_path / "notes.json.damaged-1").read_bytes() == damaged


async def test_a_newer_file_is_refused_aloud_and_left_alone(tmp_path):
    (file := tmp_path / "notes.json").write_text(content := json.dumps({"version": 2, "notes": []}))
    home = Home(state_dir=tmp_path)
    for said in (
        "记一下车停在B2",
        "清单上有什么",
        "我有哪些笔记",
        "清空购物清单",
        "把牛奶从清单删掉",
    ):
        assert "更新的版本" in await home.say(said), said
    assert (file.read_text(), home.notes.describe()) == (content, [])


async def test_the_page_edits_and_limits_are_refused():
    notes = Home().notes
    note = notes.add("a\x1b\nb")
    assert note.text == "a b"
    notes.edit(note.id, "c")
    notes.add_all(map(str, range(MAX_NOTES - 1)), "list")
    for change in (
        lambda: notes.add("d"),
        lambda: notes.edit(note.id, " "),
        lambda: notes.edit("x", "y"),
    ):
        with pytest.raises(InputError):
            change()
    assert notes.clear("list") == MAX_NOTES - 1
    assert [each["text"] for each in notes.describe()] == ["c"]
