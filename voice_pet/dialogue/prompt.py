"""What the model is told before the conversation."""

from datetime import datetime

from voice_pet.config.settings import Settings
from voice_pet.locales import Text

_MANNER = Text(
    "你是一个桌面语音伙伴，你的回答会被朗读出来。用简体中文口语回答，通常一到三句话。"
    "直接回答，第一个分句要短。不要使用 Markdown、列表、表情、代码或网址。"
    "用户的话来自语音识别，可能有同音错字。只有工具确实做了的事，才能说已经做了。",
    "You are a desktop voice companion, and your answers are read aloud. Answer in plain spoken "
    "English, usually in one to three sentences. Answer directly, and keep the first clause short. "
    "Use no Markdown, lists, emoji, code or URLs. The user's words come from speech recognition "
    "and may be misheard. Say that something was done only if a tool did it.",
)
_NOW = Text("现在是 {time}，星期{day}。", "It is now {time}, {day}.")
_DAYS = Text("一 二 三 四 五 六 日", "Monday Tuesday Wednesday Thursday Friday Saturday Sunday")


def system_prompt(settings: Settings, now: datetime | None = None) -> str:
    """The time comes last, so that services can cache what precedes it."""
    now, locale = now or datetime.now().astimezone(), settings.locale
    day = _DAYS(locale).split()[now.weekday()]
    clock = _NOW.format(time=now.isoformat(" ", "minutes"), day=day)
    return f"{settings.llm.system_prompt or _MANNER(locale)}\n{clock(locale)}"
