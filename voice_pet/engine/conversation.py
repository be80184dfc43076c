"""The whole conversation as one pure function. `docs/architecture.md` draws it.

A spoken question passes three marks. A turn is *started* on a draft transcript, unseen. It is
*released* when the user seems to have finished, and may then sound. It is *confirmed* when they
surely have, and may then act. Speech before that takes the turn back, and joins the question.
"""

import math
from typing import TypeAlias

from attrs import evolve

from voice_pet.engine import signals as sig
from voice_pet.engine.signals import Action, Cancel, Event
from voice_pet.engine.states import (
    PATIENCE,
    Announcing,
    Answering,
    Aside,
    Conversation,
    Ending,
    Hearing,
    Phase,
    Ringing,
    Standby,
    Streak,
    Talk,
)
from voice_pet.errors import PetError, SttEmptyError
from voice_pet.listen.cues import Called, Heard, Paused, Settled, Silence, Talking, Woke
from voice_pet.listen.endpointer import MAX_SECONDS
from voice_pet.listen.words import (
    asks_something,
    breaks_in,
    has_words,
    is_pause,
    is_stop,
    is_withdrawal,
)
from voice_pet.locales import Text

MAX_PAUSE_SECONDS = 1.9
MAX_DRAFTS = 2  # each one is a request that is paid for
MAX_FOLLOW_UPS = 5
CONFIRM_SECONDS = 6.0  # in case the microphone stalls, and the listener never says `Settled`
RING_GAP_SECONDS = 3.0
RING_GRACE_SECONDS = 1.2  # an alarm lets a user who has just called begin to speak
SNOOZE_SECONDS = 6.0

_EMPTY = SttEmptyError("empty", Text("没有听清。", "I did not catch that."))

Move: TypeAlias = tuple[Phase, list[Action]]


def step(state: Conversation, event: Event, now: float) -> tuple[Conversation, list[Action]]:
    if isinstance(event, sig.RulesChanged):
        return evolve(state, rules=event.rules), []
    if isinstance(event, sig.Muted):
        return _mute(state, event.muted, now)
    phase, actions = _in_any_phase(state, event, now) or _in_its_phase(state, event, now)
    if isinstance(event, sig.ReminderDue) and sig.Announce(event.delivery) not in actions:
        actions.append(sig.Decline(event.delivery))
    if isinstance(event, Heard) and event.error and event.stage == "final":
        actions.insert(0, sig.Report(event.error))
    return evolve(state, phase=phase), actions


def _mute(state: Conversation, muted: bool, now: float) -> tuple[Conversation, list[Action]]:
    """Muting drops whatever is being said, since half a sentence must not be answered."""
    phase = state.phase
    if muted and isinstance(phase, Hearing | Answering):
        phase = evolve(phase, streak=evolve(phase.streak, poked=False))
    state = evolve(state, muted=muted, phase=phase)
    if not muted:
        return state, []
    state, settled = step(state, Settled(), now)
    state, dropped = step(state, Silence(), now)
    return state, ["drop_speech", *settled, *dropped]


def _in_any_phase(state: Conversation, event: Event, now: float) -> Move | None:
    """What the user does on purpose always gets through."""
    phase, wait = state.phase, state.rules.wait_seconds
    called = Streak(poked=isinstance(event, sig.Poked), ring_id=_ring_id(phase))
    match event:
        case Woke():
            called = evolve(called, poked=state.muted)
            return Hearing(called, now), [*_leave(phase, paused=True), "warm"]
        case sig.Poked():
            listen: list[Action] = ["drop_speech", sig.Listen(wait), "warm", "chime"]
            return Hearing(called, now), _leave(phase, paused=True) + listen
        case sig.Typed(question) if is_stop(question.text):
            return _then(["drop_speech"], _stop(phase, question.text))
        case sig.Typed(question):
            turn: list[Action] = [sig.StartTurn(question), sig.Release(), sig.Confirm()]
            return Answering(called), [*_leave(phase), "drop_speech", *turn]
        case sig.Stopped():
            return _then(["drop_speech"], _stop(phase, ""))
        case sig.Forget() if state.conversing:
            return Standby(), [*_leave(phase), "drop_speech", "forget"]
        case sig.Forget():
            return phase, ["forget"]
        case sig.ReminderDue(delivery) if state.may_announce:
            return Announcing(), [*_leave(phase), sig.Announce(delivery)]
        case sig.RingDue(ring) if ring and ring.id != _ring_id(phase) and _may_ring(state, now):
            cut: list[Action] = [Cancel("preempted", paused=True), *_finish(phase)]
            return Ringing(ring), [*cut, sig.SoundRing(ring, 0)]
    return None


def _in_its_phase(state: Conversation, event: Event, now: float) -> Move:
    match phase := state.phase, event:
        case Hearing() as hearing, _:
            return _hearing(state, hearing, event, now)
        case Answering() as answering, _:
            return _answering(state, answering, event, now)
        case Announcing() | Ringing() as announcing, _:
            return _announcing(announcing, event, now)
        case Standby(), sig.Preview():
            return Aside(), ["sample"]
        case Standby(), Heard(stage="partial", error=error) if error:
            return phase, [sig.Report(error)]  # it cannot even look for the wake phrase
        case Aside(), sig.SpeechStarted():
            return Aside("speaking"), []
        case Aside(), sig.SpeechEnded():
            return Standby(), []
    return state.phase, []


def _hearing(state: Conversation, phase: Hearing, event: Event, now: float) -> Move:
    """The user has the floor, until their utterance ends."""
    discard: list[Action] = [Cancel()] if phase.drafting else []
    match event:
        case Called():
            return evolve(phase, since=now, shown="wake", drafting=False), [*discard, "chime"]
        case Talking():
            return evolve(phase, since=now, shown="recording", drafting=False), discard
        case Heard(stage="partial"):
            return evolve(phase, since=now, shown="recording"), []
        case Paused():
            return evolve(phase, since=now, shown="transcribing"), []
        case Heard(stage="draft") if state.rules.speculate and phase.drafts < MAX_DRAFTS:
            if event.meaningful and event.completeness and not is_stop(event.text):
                drafting = evolve(phase, drafting=True, drafts=phase.drafts + 1)
                return drafting, [*discard, sig.StartTurn(event)]
        case Heard(stage="final") if not (event.text or event.meaningful):
            if not (phase.invited or event.error):
                return Standby(), [*discard, "finish"]
            report: list[Action] = [] if event.error else [sig.Report(_EMPTY)]
            return Aside("transcribing"), [*discard, *report, "soft_tone", "finish"]
        case Heard(stage="final") if is_stop(event.text):
            standby, actions = _stop(phase, event.text)
            return standby, [*actions, "finish"]
        case Heard(stage="final"):
            return _ask(phase.streak, None if phase.drafting else event, now)
        case Silence() | sig.Deadline():
            return Standby(), discard
    return phase, []


def _answering(state: Conversation, phase: Answering, event: Event, now: float) -> Move:
    """A voice pauses the reply. Only the final transcript decides what it meant."""
    actions: list[Action] = []
    match event:
        case Heard(stage="final", meaningful=True):
            return _interrupted(phase, event, now)
        case Heard(stage="final", error=PetError()) | Settled() if phase.open and phase.talk:
            # The user went on, and that was lost: what is left may be half a request.
            return Aside(), [Cancel("taken_back"), "soft_tone", "finish"]
        case sig.Deadline() if phase.talk and now >= phase.confirm_at:
            if now < phase.talk.until + MAX_SECONDS:  # that sound may yet turn out to be words
                return evolve(phase, confirm_at=phase.talk.until + MAX_SECONDS), []
        case Heard(stage="final") if has_words(event.text):
            phase = evolve(phase, short_answer=(event, now))
        case sig.SpeechStarted(promise):
            phase = evolve(phase, sounding=True, promised=promise)
        case sig.SpeechEnded():
            phase = evolve(phase, sounding=False)
        case sig.TurnEnded():
            phase = evolve(phase, sounding=False, ending=_ending(state, phase.streak, event, now))
    talk = _follow(phase.talk, event, now, words=isinstance(event, Heard) and event.meaningful)
    timed_out = isinstance(event, sig.Deadline)
    if timed_out and phase.ending and talk == phase.talk and now < phase.confirm_at:
        talk = None  # the words that paused the end of the reply never came
    awaited = phase.ending is not None and phase.ending.expects_answer and not talk
    overdue = timed_out and now >= phase.confirm_at
    if phase.open and (isinstance(event, Settled) or awaited or overdue):
        phase, actions = evolve(phase, confirm_at=math.inf), [sig.Confirm()]
    if phase.ending and not (talk or phase.open):
        return _then([*actions, "finish"], _after_reply(phase, phase.ending, now))
    return evolve(phase, talk=talk), actions


def _interrupted(phase: Answering, heard: Heard, now: float) -> Move:
    streak = phase.streak
    if is_stop(heard.text):
        return _stop(phase, heard.text)
    moves_on = (phase.promised and asks_something(heard.text)) or (
        phase.sounding and breaks_in(heard.text)
    )
    if heard.whole and phase.open and not moves_on:
        streak = evolve(streak, patience=streak.patience - phase.sounding)
        return _then([Cancel("taken_back")], _ask(streak, heard.whole, now, replaces=True))
    return _then(_leave(phase), _ask(evolve(streak, patience=streak.patience - 2), heard, now))


def _ending(state: Conversation, streak: Streak, ended: sig.TurnEnded, now: float) -> Ending:
    rules = state.rules
    invites = ended.asks and rules.listen_after_question and not ended.expects_answer
    seconds = rules.follow_up_seconds if streak.patience > 0 and not state.muted else 0.0
    if ended.expects_answer or invites:
        seconds = max(seconds, rules.wait_seconds)
    hears = streak.poked or not state.muted
    if not (ended.completed and hears and streak.follow_ups < MAX_FOLLOW_UPS):
        seconds = 0.0
    return Ending(now, seconds, ended.expects_answer and ended.completed, invites)


def _after_reply(phase: Answering, ending: Ending, now: float) -> Move:
    streak = phase.streak
    if ending.expects_answer and phase.short_answer and now < phase.short_answer[1] + 1:
        return _ask(streak, phase.short_answer[0], now)
    if not ending.listen_seconds:
        return Standby(), []
    patience = PATIENCE if streak.patience > 0 else 0
    streak = evolve(streak, follow_ups=streak.follow_ups + 1, patience=patience)
    chime: list[Action] = ["chime"] if ending.chime else []
    return Hearing(streak, now, invited=False), [sig.Listen(ending.listen_seconds), *chime]


def _announcing(phase: Announcing | Ringing, event: Event, now: float) -> Move:
    """Talk in the room is not meant for the pet, unless it says stop or snooze."""
    meant = isinstance(event, Heard) and (is_stop(event.text) or event.answers_ring)
    match phase, event:
        case _, Heard(stage="final") as heard if is_stop(heard.text):
            return _stop(phase, heard.text)
        case _, Heard(stage="final", answers_ring=True) as heard:
            return _then(_leave(phase), _ask(Streak(ring_id=_ring_id(phase)), heard, now))
        case _, sig.SpeechStarted():
            return evolve(phase, sounding=True), []
        case Announcing() as said, sig.SpeechEnded(may_snooze=True):
            return evolve(said, sounding=False, over_at=now + SNOOZE_SECONDS), []
        case Announcing(), sig.SpeechEnded():
            return Standby(), []
        case Announcing(over_at=over_at, talk=talk), sig.Deadline() if now >= over_at:
            if not (talk and talk.holding):
                return Standby(), []
        case Ringing() as ringing, sig.SpeechEnded():
            return evolve(ringing, sounding=False, next_round_at=now + RING_GAP_SECONDS), []
        case Ringing(), sig.RingDue(None):
            return Standby(), [Cancel()]
        case Ringing(round=round, next_round_at=at, talk=talk), sig.RingDue(ring) if now >= at:
            if ring and not (talk and talk.holding):
                return Ringing(ring, round + 1, talk=talk), [sig.SoundRing(ring, round + 1)]
    talk = phase.talk
    if talk and isinstance(event, Talking):
        talk = evolve(talk, words=False)  # 停 has turned out to be 停车场在哪
    return evolve(phase, talk=_follow(talk, event, now, words=meant)), []


def _follow(talk: Talk | None, event: Event, now: float, *, words: bool) -> Talk | None:
    """A voice pauses the speaker: briefly if it has no words, and otherwise until it ends."""
    match event:
        case Talking() if talk is None:
            return Talk(now + MAX_PAUSE_SECONDS)
        case Heard(stage="final") | Silence():
            return None
        case Heard() if words:
            return Talk(now + MAX_PAUSE_SECONDS, words=True)
        case sig.Deadline() if talk and talk.words:
            return None  # the microphone stopped in mid-sentence
        case sig.Deadline() if talk and now >= talk.until:
            return evolve(talk, holding=False)  # the rest of this sound cannot pause it again
    return talk


def _ask(streak: Streak, heard: Heard | None, now: float, *, replaces: bool = False) -> Move:
    """Release a spoken question. `heard` is None if its turn has started already."""
    start: list[Action] = [sig.StartTurn(heard)] if heard else []
    return Answering(streak, now + CONFIRM_SECONDS), [*start, sig.Release(replaces)]


def _stop(phase: Phase, words: str) -> Move:
    if isinstance(phase, Answering | Hearing) and is_pause(words):
        return Standby(), _leave(phase, paused=True)
    withdrawn = isinstance(phase, Answering) and phase.open and is_withdrawal(words)
    cancel = Cancel("taken_back" if withdrawn else "cancelled")
    # Said over a reply, it means the reply, which may be the confirmation of a snooze.
    ring_id = "" if isinstance(phase, Answering) else _ring_id(phase)
    return Standby(), [cancel, sig.Dismiss(ring_id), *_finish(phase)]


def _leave(phase: Phase, *, paused: bool = False) -> list[Action]:
    """End whatever the pet is saying or working on."""
    return [Cancel("cancelled" if _streak(phase) else "preempted", paused), *_finish(phase)]


def _finish(phase: Phase) -> list[Action]:
    return ["finish"] if isinstance(phase, Answering) else []


def _may_ring(state: Conversation, now: float) -> bool:
    match state.phase:
        case Hearing(shown=shown, since=since):
            return shown == "wake" and now >= since + RING_GRACE_SECONDS
        case Answering(open=True):
            return False
    return not state.paused


def _streak(phase: Phase) -> Streak | None:
    return phase.streak if isinstance(phase, Hearing | Answering) else None


def _ring_id(phase: Phase) -> str:
    if isinstance(phase, Ringing):
        return phase.ring.id
    return streak.ring_id if (streak := _streak(phase)) else ""


def _then(first: list[Action], move: Move) -> Move:
    return move[0], first + move[1]
