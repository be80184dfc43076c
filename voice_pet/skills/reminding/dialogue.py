"""Decides what a request means now, given what has just rung, been said or been asked."""

from collections.abc import Callable
from functools import partial

from attrs import evolve, frozen

from voice_pet.locales import Text
from voice_pet.reminders.keeper import Reminders
from voice_pet.reminders.readback import say_name
from voice_pet.reminders.store import Reminder
from voice_pet.reminders.wording import joined, say_duration, say_moment
from voice_pet.skills.reminding.changing import carry_out, find, pool
from voice_pet.skills.reminding.choosing import Choice, choose
from voice_pet.skills.reminding.replies import Done, Question, seconds_left, sentences
from voice_pet.skills.reminding.requests import (
    Change,
    Dismiss,
    Request,
    SetReminder,
    Snooze,
    Undo,
    Which,
)
from voice_pet.skills.reminding.ringing import as_ring_answer
from voice_pet.skills.reminding.sentences import language_of, understand
from voice_pet.skills.reminding.setting import set_reminder
from voice_pet.skills.reminding.when import When

Step = Callable[[Reminders], Done]  # may raise `InputError`

_SNOOZED = Text("好的，{length}后再{call}你。", "OK, again in {length}.")
_STOPPED = Text("好的，关掉了。", "OK, it's off.")
_NEXT = Text("下一次是{when}。", "The next one is {when}.")
_RESTORED = Text("已恢复{names}。", "Restored {names}.")
_LEFT_ALONE = Text("好的，都不动。", "OK, nothing is changed.")
_NOTHING_RANG = Text("现在没有在响的闹钟。", "Nothing is ringing.")


@frozen
class Context:
    """What the skill said in one exchange, which the next may refer to."""

    questions: tuple[Question, ...] = ()  # the first has been asked
    about: tuple[str, ...] = ()
    cancelled: tuple[str, ...] = ()


def step_for(
    request: Request, keeper: Reminders, context: Context, *, talking: bool
) -> Step | None:
    """None where the words are not about reminders after all. `talking`: there was a last reply."""
    if step := _to_a_ring(request, keeper, context):
        return step
    match request:
        case SetReminder():
            return partial(set_reminder, request=request)
        case Snooze(otherwise=SetReminder() | Change() as otherwise):
            return step_for(otherwise, keeper, context, talking=talking)
        case Snooze() if not talking:
            return lambda _: Done(_NOTHING_RANG)
        case Undo() if context.cancelled:
            return partial(_restore, ids=context.cancelled)
        case Change(verb="resume") if context.cancelled and not find(keeper, request, ()).found:
            return None if request.loose else partial(_restore, ids=context.cancelled)
        case Change(otherwise=SetReminder() as new) if not any(
            each.kind == new.kind for each in find(keeper, request, ()).found
        ):
            return partial(set_reminder, request=new)
        case Change():
            # With no timer, a bare "how much longer" goes on from what was being talked about.
            alone = request.verb in ("left", "extend") and request.which == Which() and not talking
            if request.loose and not (alone or find(keeper, request, context.about).found):
                return None
            return lambda keeper: carry_out(keeper, request, find(keeper, request, context.about))
    return None


def answer_to(question: Question, text: str, keeper: Reminders) -> Step | None:
    """None unless these words answer the question."""
    language, request = language_of(text), question.request
    if isinstance(request, SetReminder):
        answered = _with_time(request, language.time_answer(text, request.kind))
        return partial(set_reminder, request=answered) if answered else None
    among = [each for id in question.among if (each := keeper.get(id))]
    choice, said = Choice(among, several=True), language.core(text).text
    if language.NO.fullmatch(said):
        return lambda _: Done(_LEFT_ALONE)
    if question.wants == "time":
        answer = language.time_answer(text, "alarm")
        if answer is None or answer.label or not answer.when.parts:
            return None
        request = evolve(request, when=(request.when or When()).amended(answer.when))
    elif question.wants == "consent":
        if not language.YES.fullmatch(said or text.strip("。.!！ ")):
            return None
        if any(mark in text for mark in "吗嗎呢?？"):  # 取消？ is doubt, so the pet asks again
            return lambda _: Done(question.text, question=question)
    else:
        again = understand(text)
        if again and not (isinstance(again, Change) and again.verb == request.verb == "cancel"):
            return None
        which = language.which_answer(text)
        if (
            which is None
            or which == Which()
            or not (choice := choose(which, pool(keeper, among, was_listed=True))).found
        ):
            return None
        if which.when and not which.when.seconds:  # so that "tomorrow's" still skips only that day
            request = evolve(
                request,
                which=evolve(
                    request.which,
                    when=(request.which.when or When()).amended(which.when).without({"answered"}),
                ),
            )
    return partial(carry_out, change=request, choice=choice)


def _with_time(asked: SetReminder, answer: SetReminder | None) -> SetReminder | None:
    if answer is None or not answer.when.parts:
        return None
    # 提醒我 alone may be answered with 三点开会, but 明天天气怎么样 answers nothing.
    labels = asked.kind == "reminder" and not asked.label and answer.when.complete
    if answer.label and not labels:
        return None
    if (other := asked.or_else) and answer.when.minute == other.when.minute:
        asked = other
    when = asked.when.amended(answer.when)
    return (
        evolve(asked, when=when, label=asked.label or answer.label, or_else=answer.or_else)
        if when.sound
        else None
    )


def _to_a_ring(request: Request, keeper: Reminders, context: Context) -> Step | None:
    answer, ring = as_ring_answer(request), keeper.ring()
    lately = [*keeper.recent(), *(each for each in keeper.pending() if each.snoozed)]
    rang = keeper.get(ring.id) if ring else next(iter(lately), None)
    if answer is None or rang is None:
        return None
    current = keeper.get(rang.id)
    sounding = current is not None and current.state in ("due", "missed")
    if isinstance(request, Change):
        # Asked again, once the ring has been answered, it is the series that must go.
        again = not sounding and rang.id in context.about and not (current and current.snoozed)
        if again or not _is_about(request, rang, keeper, sounding=sounding):
            return None
    if isinstance(answer, Dismiss):
        wanted = sounding or isinstance(request, Change) or (current and current.snoozed)
        return partial(_dismiss, id=rang.id) if wanted else None
    just_said = rang.label and rang.kind == "reminder" and answer.seconds is None
    if answer.plainly or sounding or just_said:
        return partial(_snooze, rang=rang, seconds=answer.seconds)
    return None


def _is_about(change: Change, rang: Reminder, keeper: Reminders, *, sounding: bool) -> bool:
    """Whether "the timer" is the one that rang. Once that is over, a running one comes first."""
    kind = change.which.kind
    fits = (
        kind in (None, rang.kind)
        or (kind == "alarm" and rang.kind == "timer")
        or (kind == "timer" and bool(rang.seconds))
    )
    if sounding:
        return fits or not find(keeper, change, ()).found
    if change.verb == "cancel" and rang.kind == "alarm":
        return kind == "alarm"
    if change.verb == "cancel":
        return fits and not change.loose and not find(keeper, change, ()).found
    running = any(each.seconds for each in keeper.pending())
    return change.verb == "extend" and fits and not running and not rang.snoozed


def _snooze(keeper: Reminders, rang: Reminder, seconds: int | None) -> Done:
    keeper.snooze(rang.id, seconds)
    length = say_duration(seconds_left(keeper.get(rang.id) or rang, keeper.clock()))
    call = "提醒" if rang.kind == "reminder" else "叫"
    return Done(_SNOOZED.format(length=length, call=call), about=(rang.id,))


def _dismiss(keeper: Reminders, id: str) -> Done:
    keeper.dismiss(id)
    if (series := keeper.get(id)) is None:
        return Done(_STOPPED)
    when = say_moment(series.due, keeper.clock())
    return Done(sentences(_STOPPED, _NEXT.format(when=when)), about=(id,))


def _restore(keeper: Reminders, ids: tuple[str, ...]) -> Done:
    restored = [each for id in ids if keeper.restore(id) and (each := keeper.get(id))]
    names = joined(say_name(each, keeper.clock()) for each in restored[:3])
    if len(restored) > 3:
        names = Text(f"{len(restored)}个提醒", f"{len(restored)} reminders")
    return Done(_RESTORED.format(names=names) if restored else _LEFT_ALONE, about=ids)
