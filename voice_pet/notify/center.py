"""The manager on trio's clock: the sink that producers publish to and the engine takes from."""

from collections.abc import Collection

import trio

from voice_pet.config.settings import Settings
from voice_pet.errors import InputError, PetError
from voice_pet.events import EventBus, Notice
from voice_pet.locales import Text
from voice_pet.notify.manager import NotificationManager, Token
from voice_pet.notify.policies import Policies
from voice_pet.notify.records import (
    REMINDER_CODE,
    Notification,
    NotificationEvent,
    Policy,
    Published,
)

_DISABLED = Text(
    "语音通知已关闭。请在 agent.toml 中设置 voice_notifications.enabled = true。",
    "Voice notifications are off. Set voice_notifications.enabled = true in agent.toml.",
)
_RESERVED = Text(
    "代码 reminder 留给用户自己的提醒，请换一个。",
    "The code 'reminder' is kept for the user's own reminders. Choose another.",
)
_DROPPED = Text(
    "待播报的通知超过 {limit} 条（voice_notifications.max_pending），已舍弃 {key}。",
    "More than {limit} notifications were pending (voice_notifications.max_pending), "
    "so {key} was dropped.",
)


class NotificationCenter:
    """Call it from the pet's trio thread; from another, use `trio.from_thread.run_sync`."""

    def __init__(self, settings: Settings, bus: EventBus) -> None:
        self.last_announcement = ""  # the latest that was heard on its own, for "say that again"
        self._announcing: Token | None = None
        self._settings = settings.voice_notifications
        self._bus = bus
        self._policies = Policies(settings.locale, self._settings.policies)
        self._manager = NotificationManager(self._settings)
        self._changed = trio.Event()

    def register(self, policy: Policy) -> None:
        self._policies.register(policy)

    def publish(self, event: NotificationEvent) -> Published:
        """Raises `InputError` if the event could never be spoken."""
        if not self._settings.enabled:
            raise InputError("disabled", _DISABLED)
        if event.code == REMINDER_CODE:
            raise InputError("bad_code", _RESERVED)
        return self._publish(event, self._policies.render(event) if event.state == "active" else "")

    def warn(self, error: PetError) -> None:
        """Show, without speech, why a producer cannot do its job."""
        self._bus.emit(Notice(error.reason, error.message))

    def snapshot(self) -> list[Notification]:
        return self._manager.snapshot(trio.current_time())

    def remind(self, name: str, text: str) -> bool:
        """Keep one of the user's reminders pending, in these words. False once it was heard."""
        event = NotificationEvent(REMINDER_CODE, f"{REMINDER_CODE}:{name}", "critical")
        return self._publish(event, text).pending

    def withdraw(self, name: str) -> None:
        key = f"{REMINDER_CODE}:{name}"
        self._publish(NotificationEvent(REMINDER_CODE, key, state="resolved"), "")

    def _publish(self, event: NotificationEvent, text: str) -> Published:
        result = self._manager.publish(event, text, trio.current_time())
        if result.dropped:
            message = _DROPPED.format(limit=self._settings.max_pending, key=result.dropped)
            self._bus.emit(Notice("notification_dropped", message))
        self._changed.set()
        return result

    # The center as the engine sees it: `engine.ports.Notifications`.

    def prepare_tail(self, related: Collection[str]) -> Token | None:
        return self._manager.prepare_tail(related, trio.current_time())

    async def next_announcement(self) -> Token:
        await trio.lowlevel.checkpoint()
        # No checkpoint follows the taking of a token, so no cancellation can strand it.
        while (token := self._manager.prepare_announcement(trio.current_time())) is None:
            if self._changed.is_set():
                self._changed = trio.Event()
            with trio.move_on_at(self._manager.next_announcement_at(trio.current_time())):
                await self._changed.wait()
        self._announcing = token
        return token

    def report(self, tag: str, *, heard: bool) -> None:
        if heard and self._announcing and self._announcing.tag == tag:
            self.last_announcement = self._announcing.text
        self._manager.report(tag, trio.current_time(), heard=heard)
        self._changed.set()

    def dismiss(self, tag: str) -> None:
        self._manager.dismiss(tag)
        self._changed.set()
