"""Speaks pending reminders on their own, while the pet is idle."""

import trio

from voice_pet.engine.piece import Part, Speech
from voice_pet.engine.ports import Delivery, SpeakingBackend
from voice_pet.engine.turn import Stages
from voice_pet.errors import PetError

PATH_POLL_SECONDS = 0.5


class Announcer:
    def __init__(self, stages: Stages) -> None:
        self.speech: Speech | None = None
        self._stages = stages
        self._session = stages.backend if isinstance(stages.backend, SpeakingBackend) else None
        self._conversations = 0
        self._clip_period: tuple[int, int] | None = None
        self.cut: Delivery | None = None  # the reminder that the user last spoke over

    def preempt(self) -> None:
        """A conversation begins, and with its end will come a new standby period."""
        self._conversations += 1
        self.cut = self.speech.sounding_reminder if self.speech else None
        if self.speech:
            self.speech.stop("preempted")

    def dismiss(self) -> None:
        """The user said stop, to the announcement under way or to the reminder that they cut."""
        if delivery := self.speech.sounding_reminder if self.speech else self.cut:
            self._stages.notifications.dismiss(delivery.tag)
        if self.speech:
            self.speech.stop("cancelled")

    async def next_delivery(self) -> Delivery:
        """With no path to sound, reminders just wait: failed attempts would earn a back-off."""
        while not (self._in_session or self._has_local_path):  # noqa: ASYNC110
            await trio.sleep(PATH_POLL_SECONDS)
        return await self._stages.notifications.next_announcement()

    async def announce(self, delivery: Delivery) -> None:
        floor, locale = self._stages.floor, self._stages.settings.locale
        try:
            if self._session and self._in_session:
                self.speech = Speech("notification", delivery)
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._relay, self._session, self.speech, delivery)
                    await floor.speak(self.speech, may_clip=self._claim_clip)
                    nursery.cancel_scope.cancel()
            elif self._has_local_path:
                self.speech = Speech.of("notification", delivery.text, locale, delivery)
                await floor.speak(self.speech, may_clip=self._claim_clip)
            else:
                self._stages.notifications.report(delivery.tag, heard=False)
        finally:
            self.speech = None

    async def _relay(self, session: SpeakingBackend, speech: Speech, delivery: Delivery) -> None:
        unsaid = [delivery.text]
        try:
            await session.announce(
                delivery.text,
                delivery.tag,
                lambda sound: speech.add(Part(unsaid.pop() if unsaid else "", sound=sound)),
            )
        except PetError as error:
            speech.error = error
        speech.end()

    @property
    def _in_session(self) -> bool:
        return self._session is not None and self._session.can_announce

    @property
    def _has_local_path(self) -> bool:
        floor = self._stages.floor
        return bool(floor.voice or (floor.clip and self._clip_period != self._period))

    @property
    def _period(self) -> tuple[int, int]:
        return self._conversations, self._session.sessions_ended if self._session else 0

    def _claim_clip(self) -> bool:
        first, self._clip_period = self._clip_period != self._period, self._period
        return first
