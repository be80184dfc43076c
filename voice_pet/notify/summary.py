"""The words that sum up what waited while the pet was quiet."""

from collections import Counter
from collections.abc import Sequence

from voice_pet.locales import Locale, Text
from voice_pet.notify.policies import join_tail

_ONE = Text("免打扰期间有1条通知。", "One notification came while I was quiet.")
_SEVERAL = Text("免打扰期间有{count}条通知。", "{count} notifications came while I was quiet.")
_TIMES = Text("这条共{count}次。", "That one came {count} times.")
_DROPPED = Text("另有{count}条没能留下。", "I could not keep {count} more.")


def sum_up(texts: Sequence[str], dropped: int, locale: Locale) -> str:
    """Equal texts are said once. `dropped` is how many gave way to `max_pending`."""
    summary = (_ONE if len(texts) == 1 else _SEVERAL.format(count=len(texts)))(locale)
    for text, count in Counter(texts).items():
        summary = join_tail(summary, text, locale)
        if count > 1:
            summary = join_tail(summary, _TIMES.format(count=count)(locale), locale)
    if dropped:
        summary = join_tail(summary, _DROPPED.format(count=dropped)(locale), locale)
    return summary
