"""When notifications must wait: during do not disturb, and in the daily quiet hours."""

from datetime import datetime, time, timedelta

from voice_pet.errors import InputError
from voice_pet.locales import Text

MAX_QUIET_SECONDS = 7 * 86_400

_BAD_LENGTH = Text("免打扰最长可以设7天。", "Do not disturb can last for up to seven days.")


def checked_length(seconds: float) -> float:
    if type(seconds) not in (int, float) or not 0 < seconds <= MAX_QUIET_SECONDS:
        raise InputError("bad_seconds", _BAD_LENGTH)
    return seconds


class Quiet:
    """It goes by the wall clock, which keeps running while the computer sleeps."""

    def __init__(self, hours: str) -> None:
        self.hours = hours  # "22:00-07:00", or "" for none
        self._asked_until: datetime | None = None
        self._waived_until: datetime | None = None

    def begin(self, until: datetime) -> None:
        self._asked_until, self._waived_until = until, None

    def end(self, now: datetime) -> None:
        """Quiet hours that are under way end too, until the next time that they begin."""
        self._asked_until, self._waived_until = None, self.hours_end(now)

    def until(self, moment: datetime) -> datetime | None:
        """The end of the quiet that this moment lies in, if it lies in one."""
        if self._asked_until and moment < self._asked_until:
            return (self.hours_end(self._asked_until) or self._asked_until).astimezone()
        if self._waived_until and moment < self._waived_until:
            return None
        return self.hours_end(moment)

    def hours_end(self, moment: datetime) -> datetime | None:
        if not self.hours:
            return None
        start, end = map(time.fromisoformat, self.hours.split("-"))
        local = moment.astimezone()
        now = local.time()
        if not (start <= now < end if start <= end else now >= start or now < end):
            return None
        return datetime.combine(local.date() + timedelta(days=now >= end), end).astimezone()
