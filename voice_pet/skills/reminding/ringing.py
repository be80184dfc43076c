"""What people say to an alarm."""

import re


def answers_a_ring(text: str) -> bool:
    return bool(re.search("再睡|关掉闹钟|snooze", text, re.IGNORECASE))
