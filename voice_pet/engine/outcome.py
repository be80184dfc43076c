"""The outcome rules: all that follows from how a piece of speech ended."""

from typing import Literal

from attrs import frozen

from voice_pet.events import Mode, Outcome

Fault = Literal["voice", "playback"]


@frozen
class Verdict:
    clip: bool  # play the fallback clip
    acknowledge: bool  # its reminder, if it carried one, was heard
    history: Literal["whole", "heard", "nothing"]


def judge(mode: Mode, outcome: Outcome, fault: Fault | None, *, started: bool) -> Verdict:
    """`started`: at least one of its samples was played."""
    voice_failed = outcome == "failed" and fault == "voice"
    history: Literal["whole", "heard", "nothing"]
    if mode not in ("normal", "tail") or voice_failed:
        history = "nothing"
    else:
        history = "whole" if outcome in ("completed", "failed") else "heard"
    return Verdict(
        clip=voice_failed and not started and mode not in ("progress", "fallback_clip"),
        acknowledge=outcome == "completed" and mode in ("tail", "notification"),
        history=history,
    )
