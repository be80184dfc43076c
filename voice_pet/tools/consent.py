"""Whether an utterance is a plain yes. It is judged by sound, since STT picks any spelling."""

import re

from pypinyin import lazy_pinyin

_YES = (
    "hao|shi|dui|xing|yao|ke yi|que ren|que ding|tong yi|mei wen ti|zhi xing|yun xing"
    "|yes|yeah|yep|sure|ok|okay|confirm|go ahead|do it"
)
_PLAIN_YES = re.compile(
    f"(?:(?:n|en|qing|please) )?(?:(?:{_YES}) (?:(?:de|a|ya|ba|please|xie xie|thanks) )?)+"
)
_MAX_CHARS = 40


def is_yes(text: str) -> bool:
    """Any other word spoils it: 不好, 是吗, 好的但是 and "yes, but" are not consent."""
    if len(text) > _MAX_CHARS:
        return False
    sounds = re.findall(r"\w+", " ".join(lazy_pinyin(text)).casefold())
    return bool(_PLAIN_YES.fullmatch(" ".join(sounds) + " "))
