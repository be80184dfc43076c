"""Tells the engine which words are meant for an alarm that rings."""

from voice_pet.skills.reminding.requests import Change, Dismiss, Request, Snooze, Which
from voice_pet.skills.reminding.sentences import understand


def answers_a_ring(text: str) -> bool:
    """Whether these words snooze or stop what is ringing, or has just been said."""
    return as_ring_answer(understand(text)) is not None


def as_ring_answer(request: Request | None) -> Snooze | Dismiss | None:
    """While it rings, 关掉闹钟 stops this ring, and must not cancel tomorrow's."""
    if isinstance(request, Snooze | Dismiss):
        return request
    if isinstance(request, Change) and request.which == Which(request.which.kind):
        if request.verb == "cancel" or (request.verb == "pause" and not request.seconds):
            return Dismiss()
        if request.verb == "extend" and request.seconds > 0:
            return Snooze(request.seconds)
    return None
