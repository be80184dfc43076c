import re
from itertools import pairwise

import cn2an
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_pet.speak.clauses import ClauseSplitter, speakable


def split(deltas, locale="zh-CN"):
    splitter = ClauseSplitter(locale)
    return [clause for delta in deltas for clause in splitter.feed(delta)] + splitter.finish()


def spoken(deltas, locale="zh-CN"):
    return [clause.spoken for clause in split(deltas, locale) if clause.spoken]


@pytest.mark.parametrize(
    ("deltas", "expected"),
    [
        (["**注意**"], ["注意"]),
        (["<thi", "nk>想</think>好"], ["好"]),
        (["<think>没想完"], []),
        (["好的。明天见"], ["好的。", "明天见"]),
        (["他问：“好吗？”"], ["他问：", "好吗？"]),
        (["UPS还剩31%"], ["UPS还剩百分之三十一"]),
        (["是3", ".", "5。"], ["是三点五。"]),
        (["看这里：\n```python\nprint('a, b')\n```\n就好"], ["看这里：", "就好"]),
        (["运行 `rm -rf /tmp/a.b` 或 `Python`"], ["运行或Python"]),
        (["一个`落单的，也照读"], ["一个落单的，", "也照读"]),
        (["见 https://example.com/a?b=1,2，谢谢"], ["见，", "谢谢"]),
        (["见[官网](https://example.com/a)吧"], ["见官网吧"]),
        (["# 标题\n- 苹果🍎\n2. 梨 👨‍👩‍👧\n---\n"], ["标题", "苹果", "二,梨"]),
        (["| 城市 | 气温 |\n|:--|--:|\n"], ["城市,气温"]),
    ],
)
def test_what_is_read_out(deltas, expected):
    assert spoken(deltas) == expected


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("气温-5~3℃", "气温零下五到三摄氏度"),
        ("湿度30%-50%", "湿度百分之三十到百分之五十"),
        ("现在14:05", "现在十四点零五分"),
        ("下午2：00见", "下午两点见"),
        ("2026-03-02", "二零二六年三月二日"),
        ("第2个，2个，12个", "第二个，两个，十二个"),
        ("共1,200,010元", "共一百二十万零一十元"),
        ("时速120km/h", "时速一百二十公里每小时"),
        ("$9.99", "九点九九美元"),
        ("5-3=2", "五减三等于二"),
        ("3*4=12", "三乘四等于十二"),
        ("约1/3", "约三分之一"),
        ("版本3.2.1", "版本三点二点一"),
        ("请拨打120", "请拨打一二零"),
        ("13800138000", "一三八零零一三八零零零"),
        ("ＡＢ１２", "AB十二"),
        ("比分3:2", "比分三比二"),
        ("There are 3 of them.", "There are three of them."),
    ],
)
def test_chinese_numbers_and_units(written, said):
    assert speakable(written, "zh-CN") == said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("It's 3:05 PM.", "It's three oh five PM."),
        ("-4°C, 31%", "minus four degrees Celsius, thirty one percent"),
        ("$1,250 for 1 kg", "one thousand two hundred fifty dollars for one kilogram"),
        ("May 22nd, 2026", "May twenty second, twenty twenty six"),
        ("See www.example.com. Then rest.", "See. Then rest."),
        ("R&amp;D is _well-known_", "R and D is well-known"),
    ],
)
def test_english_numbers_and_units(written, said):
    assert speakable(written, "en-US") == said


def test_abbreviations_end_no_sentence():
    assert spoken("Dr. Li left, e.g. by bus. Bye!", "en-US") == [
        "Dr. Li left,",
        "e.g. by bus.",
        "Bye!",
    ]


@pytest.mark.parametrize("text", ["今天是晴天，", "好。", "好,", "Sure,", "Really?", "一共3，"])
def test_a_clause_leaves_with_its_stop(text):
    assert [clause.written for clause in ClauseSplitter("zh-CN").feed(text)] == [text]


def test_the_first_clause_is_kept_shorter_than_the_rest():
    first, second, *_ = spoken("苹果、" * 60)
    assert len(first) * 2 < len(second)


@pytest.mark.parametrize("piece", ["字", "1", "a ", "`a` ", "www. ", "](", "<", "[1", "``", "1."])
def test_clauses_stay_bounded_so_work_is_linear(piece):
    assert all(len(clause.spoken) < 2000 for clause in split([piece * 5000]))


@given(st.integers(0, 10**10 - 1))
def test_chinese_integers_read_back_as_themselves(number):
    assert cn2an.cn2an(speakable(str(number), "zh-CN"), "normal") == number


PIECES = [
    *"好的，。！？：“”.,:;\n `*#-~%$<>[]()|&/\\0129aZ°²😀٣½",
    *["<think>", "</think>", "```", "http://", "www.", "](", "km", "st", "&#", "2026-01-"],
]
replies = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=60).map("".join)


@settings(max_examples=400)
@given(replies, st.lists(st.integers(0, 200)), st.sampled_from(["zh-CN", "en-US"]))
def test_clauses_are_the_same_however_the_deltas_are_cut(reply, cuts, locale):
    edges = [0, *sorted(cuts), len(reply) + 200]
    clauses = split([reply[a:b] for a, b in pairwise(edges)], locale)

    assert clauses == split([reply], locale)
    answer = re.sub(r"<think>.*?(</think>|\Z)|</think>", "", reply, flags=re.S)
    assert "".join(clause.written for clause in clauses) == answer
    for clause in clauses:
        assert not re.search(r"[\d*#`<>\[\]“”%😀\n]", clause.spoken)
        assert not clause.spoken or any(map(str.isalnum, clause.spoken))
