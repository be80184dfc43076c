"""Feeds events to the conversation and performs its actions. It decides nothing itself."""

from collections import deque
from collections.abc import Awaitable, Callable

import trio

from voice_pet.engine import signals as sig
from voice_pet.engine.announcer import Announcer, Solo
from voice_pet.engine.conversation import step
from voice_pet.engine.stages import Stages
from voice_pet.engine.states import Conversation, Ringing, Standby
from voice_pet.engine.turn import Turn
from voice_pet.events import Notice
from voice_pet.listen.listener import Listener
from voice_pet.locales import Text
from voice_pet.speak.clips import chime

RING_LOOK_SECONDS = 0.25

_FORGOTTEN = Notice("forgotten", Text("已忘记这段对话。", "This conversation is forgotten."))


class Driver:
    def __init__(self, state: Conversation, stages: Stages, listener: Listener) -> None:
        self.state = state
        self.job: Turn | Solo | None = None  # the one thing that the pet is saying or working on
        self.cut: Turn | Solo | None = None  # what the user last spoke over
        self.paused_turn: Turn | None = None  # the reply that 继续 would go on with
        self.sample: Solo | None = None  # what the next `Preview` plays
        self.last_to_remember: Turn | None = None  # all is forgotten when this turn ends
        self._last_turn: Turn | None = None
        self._events: deque[sig.Event] = deque()
        self._nursery: trio.Nursery | None = None
        self._stepping = self._once = self._finished = False
        self._changed = trio.Event()
        self.use(stages, listener)

    def use(self, stages: Stages, listener: Listener) -> None:
        self.stages, self.listener = stages, listener
        self._announcer = Announcer(stages)
        stages.floor.on_start = lambda: self.handle(
            sig.SpeechStarted(promise=isinstance(self.job, Turn) and self.job.promises)
        )

    @property
    def running(self) -> bool:
        return self._nursery is not None

    @property
    def turn(self) -> Turn | None:
        """The latest turn, until it has ended. One that was cancelled takes a moment to do so."""
        return self._last_turn if self._last_turn and not self._last_turn.done.is_set() else None

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def run(self, *, once: bool = False) -> None:
        self._once, self._finished = once, False
        try:
            async with trio.open_nursery() as self._nursery:
                for watch in self._watch_deadline, self._watch_notifications, self._watch_alarms:
                    self._nursery.start_soon(watch)
                self._drain()  # a poke or a question may have come first
                await self.until(lambda: self._finished)
                if self.paused_turn:
                    self.paused_turn.cancel()
                await self.until(lambda: not (self.job or self.turn))
                self._nursery.cancel_scope.cancel()
        finally:
            self._nursery = self.job = self.cut = None
            self._events.clear()
            self.listener.drop()
            self.state = Conversation(self.state.rules, self.state.muted)
            self._publish()

    def handle(self, event: sig.Event) -> None:
        """Every action is done by the time this returns, unless it was an action that called it."""
        self._events.append(event)
        if not self._stepping:
            self._drain()

    def _drain(self) -> None:
        self._stepping = True
        try:
            while self._events and self._nursery and not self._finished:
                conversing = self.state.conversing
                self.state, actions = step(self.state, self._events.popleft(), trio.current_time())
                if self.state.conversing and not conversing:
                    self._announcer.begin_period()
                    if self._once:  # an earlier announcement's failure is not this turn's
                        self.stages.status.last_error = None
                for action in actions:
                    if not self._finished:
                        self._perform(action, self._nursery)
                if isinstance(self.state.phase, Standby):
                    self.cut = None
                self._publish()
        finally:
            self._stepping = False
        self._publish()

    def _publish(self) -> None:
        self.stages.floor.speaker.paused = self.state.paused and not self._finished
        if self._nursery or self.stages.status.state:
            done = self._finished and self.state.conversing
            self.stages.status.enter("standby" if done else self.state.shown)
        self._changed.set()
        self._changed = trio.Event()

    def _perform(self, action: sig.Action, nursery: trio.Nursery) -> None:
        stages, job = self.stages, self.job
        match action:
            case sig.StartTurn(question):
                turn = Turn(stages, question, self._last_turn, self.paused_turn)
                turn.hears_over_itself = self.state.rules.barge_in == "speech"
                self._last_turn = turn
                self._start(turn, nursery)
                nursery.start_soon(stages.floor.warm)
            case sig.Release(replaces) if isinstance(job, Turn):
                self.cut = None
                job.release(replaces=replaces)
            case sig.Confirm() if isinstance(job, Turn):
                job.confirm()
            case sig.Cancel(how, paused) if job:
                self.job = None
                job.cancel(how, paused=paused)
                if job.speech.started and how != "taken_back":
                    self.cut = None if isinstance(self.state.phase, Ringing) else job
                    self.paused_turn = job if isinstance(job, Turn) else self.paused_turn
            case sig.Announce(delivery):
                self._start(self._announcer.announcement(delivery), nursery)
            case sig.Decline(delivery):
                stages.notifications.report(delivery.tag, heard=False)
            case sig.SoundRing(ring, round):
                self._start(self._announcer.ring(ring, round), nursery)
            case sig.Dismiss(ring_id):
                self._dismiss(ring_id)
            case sig.Listen(seconds):
                self.listener.expect(seconds)
            case sig.Report(error):
                stages.status.report(error)
            case "soft_tone":
                self._start(self._announcer.soft_tone(), nursery)
            case "sample" if self.sample:
                self._start(self.sample, nursery)
            case "chime":
                nursery.start_soon(stages.floor.beep, chime())
            case "warm":
                stages.backend.warm()
                nursery.start_soon(stages.floor.warm)
            case "drop_speech":
                self.listener.drop()
            case "forget":
                self.forget()
            case "finish":
                self._finished = self._once

    def forget(self) -> None:
        """Clear the conversation. While the driver runs, send `Forget`, which ends a turn first."""
        if self.paused_turn:
            self.paused_turn.cancel()
        self.paused_turn = self.last_to_remember = None
        self.stages.history.clear()
        self.stages.backend.forget()
        self.stages.notifications.forget()
        self.stages.status.bus.emit(_FORGOTTEN)

    def _dismiss(self, ring_id: str) -> None:
        self.stages.backend.withdraw()
        if (ring := self.stages.alarms.ring()) and ring.id == ring_id:
            self.stages.alarms.dismiss(ring_id)
            return  # whatever the alarm cut is still wanted
        if self.cut and (delivery := self.cut.speech.sounding_reminder):
            self.stages.notifications.dismiss(delivery.tag)
        if self.paused_turn:
            self.paused_turn.cancel()

    def _start(self, job: Turn | Solo, nursery: trio.Nursery) -> None:
        def tell(event: sig.Event) -> None:
            if self.job is job:  # one that was cancelled has nothing more to say
                self.handle(event)

        async def run() -> None:
            await job.run(tell)
            if self.job is job:
                self.job = None
            if job is self.last_to_remember:
                self.forget()
            self._publish()

        self.job = job
        nursery.start_soon(run, name=f"{__name__}.{type(job).__name__}")

    async def _watch_deadline(self) -> None:
        while True:
            deadline = self.state.deadline
            with trio.move_on_at(deadline):
                await self._changed.wait()
            if trio.current_time() >= deadline == self.state.deadline:
                self.handle(sig.Deadline())
                await self.until(lambda: not self._finished)

    async def _watch_notifications(self) -> None:
        async def offer() -> None:
            self.handle(sig.ReminderDue(await announcer.next_delivery()))

        def free() -> bool:
            # A Realtime session can announce only after the turn has given it back.
            settled = self.turn in (None, self.paused_turn)
            return self.state.may_announce and settled and not self._finished

        while True:
            await self.until(free)
            announcer = self._announcer
            await self._race(offer, lambda: not free() or self._announcer is not announcer)  # noqa: B023

    async def _watch_alarms(self) -> None:
        while True:
            ring = self.stages.alarms.ring()
            self.handle(sig.RingDue(ring))
            with trio.move_on_after(RING_LOOK_SECONDS if ring else float("inf")):
                await self.stages.alarms.changed()

    async def _race(self, job: Callable[[], Awaitable[None]], end: Callable[[], bool]) -> None:
        """Run `job`, unless `end` comes true first."""
        async with trio.open_nursery() as nursery:

            async def run() -> None:
                await job()
                nursery.cancel_scope.cancel()

            nursery.start_soon(run)
            await self.until(end)
            nursery.cancel_scope.cancel()
