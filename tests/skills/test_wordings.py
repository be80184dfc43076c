"""The tables in `wordings/`, said on Wednesday, June 10, at 15:00. They are model-labelled.

A row is `what is said | what changes | the reply`, and " > " parts the turns of a dialogue.
The reply is given where nothing changes or the pet asks; LLM means that no skill took the words.
A row that begins with @ is said first, for each of the rows below it.
"""

from pathlib import Path

import pytest

from tests.skills.desk import AFTERNOON, Desk, table

TABLES = sorted(Path(__file__).with_name("wordings").glob("*.txt"))


def rows(path):
    earlier = []
    for said, *expected in table(path.read_text("utf-8")):
        if said.startswith("@"):
            earlier = [turn for turn in said[1:].split(" > ") if turn]
        else:
            yield earlier, said, expected


async def outcome(earlier, said):
    desk = Desk({"locale": "en-US" if said.isascii() else "zh-CN"}, now=AFTERNOON)
    for turn in earlier:
        await desk.ask(turn)
        desk.wait(seconds=10)
    if earlier:
        await desk.ask("月亮有多远")
    before = desk.reminders.pending()
    lines = dict(zip(before, desk.set, strict=True))
    for turn in said.split(" > "):
        reply = await desk.ask(turn)
    after = dict(zip(desk.reminders.pending(), desk.set, strict=True))
    changes = [f"-{line}" for each, line in lines.items() if each not in after]
    changes += [line for each, line in after.items() if each not in lines]
    return ["; ".join(changes), "" if changes and not desk.asked_back else reply or "LLM"]


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.stem)
async def test_a_wording_gives_its_result(path):
    results = [(said, await outcome(earlier, said), right) for earlier, said, right in rows(path)]
    assert results
    assert [(said, result) for said, result, right in results if result != right] == []
