"""The manager against a model that keeps sets of heard severities, and every token ever given."""

import random
from types import SimpleNamespace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from voice_pet.config.settings import ExpirationSettings, NotificationSettings
from voice_pet.notify.manager import NotificationManager
from voice_pet.notify.records import NotificationEvent

LEVELS = ["warning", "critical", "emergency"]
TTL = {"storage": 30, "door": 0, "long": 100, "reminder": 0}
MAX_PENDING = 2
HOWS = ["failed", "heard", "dismissed"]
KEYS = ["storage:a", "storage:b", "door:a", "long:a", "reminder:a"]
WAITS = [1, 4, 5, 29, 70]


def text_of(key, level):
    return f"{key} {level}" + "." * 40 * key.startswith("long")


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        expiration = ExpirationSettings(100, {"storage": 30, "door": 0})
        self.manager = NotificationManager(
            NotificationSettings(max_pending=MAX_PENDING, expiration=expiration)
        )
        self.now, self.opened, self.model, self.attempts = 0, 0, {}, []

    def pending(self):
        return [c for c in self.model.values() if c.level not in c.heard]

    def best_first(self, conditions):
        conditions = sorted(conditions, key=lambda c: c.order)
        conditions.sort(key=lambda c: -c.changed)
        return sorted(conditions, key=lambda c: -c.level)

    @initialize(key=st.sampled_from(KEYS), level=st.integers(0, 2))
    def begin_with_one_in_flight(self, key, level):
        self.publish(key, level)
        self.announce()

    @rule(key=st.sampled_from(KEYS), level=st.integers(0, 2))
    def publish(self, key, level):
        code = key.split(":")[0]
        if key not in self.model:
            self.opened += 1
            self.model[key] = SimpleNamespace(
                key=key, code=code, level=level, heard=set(), order=self.opened, changed=-1
            )
            vars(self.model[key]).update(attempt=None, failures=0, quiet_until=0)
        condition = self.model[key]
        if level != condition.level:
            condition.changed = self.now
        if level > condition.level:
            condition.failures = condition.quiet_until = 0
        condition.level, condition.lease = level, self.now
        # A level that the condition has left is news again when it comes back.
        for covered in [
            condition.heard,
            *([condition.attempt.covers] if condition.attempt else []),
        ]:
            covered &= set(range(level + 1))
        waiting = self.best_first(c for c in self.pending() if c.code != "reminder")
        dropped = self.model.pop(waiting[-1].key).key if len(waiting) > MAX_PENDING else None
        event = NotificationEvent(code, key, LEVELS[level])
        result = self.manager.publish(event, text_of(key, level), self.now)
        assert (result.dropped, result.pending) == (dropped, condition in self.pending())

    @rule(key=st.sampled_from(KEYS))
    def resolve(self, key):
        event = NotificationEvent(key.split(":")[0], key, state="resolved")
        expected = "resolved" if self.model.pop(key, None) else "not_active"
        assert self.manager.publish(event, "", self.now).change == expected

    @rule(seconds=st.sampled_from(WAITS))
    def wait(self, seconds):
        self.now += seconds
        for key, condition in list(self.model.items()):
            if 0 < TTL[condition.code] <= self.now - condition.lease:
                del self.model[key]

    def free(self):
        return self.best_first(c for c in self.pending() if not (c.attempt and c.attempt.open))

    @rule(related=st.sets(st.sampled_from(list(TTL)), max_size=1))
    def tail(self, related):
        short = [c for c in self.free() if c.code != "long"]
        ranked = sorted(short, key=lambda c: c.code not in related)
        self.took(self.manager.prepare_tail(related, self.now), ranked)

    @rule()
    def announce(self):
        ready = [c for c in self.free() if c.quiet_until <= self.now]
        assert (self.manager.next_announcement_at(self.now) <= self.now) == bool(ready)
        self.took(self.manager.prepare_announcement(self.now), ready)

    def took(self, token, ranked):
        assert (token and token.text) == (
            text_of(ranked[0].key, ranked[0].level) if ranked else None
        )
        if token:
            covers = set(range(ranked[0].level + 1))
            ranked[0].attempt = SimpleNamespace(tag=token.tag, covers=covers, open=True)
            self.attempts.append((ranked[0], ranked[0].attempt))

    @rule(back=st.integers(1, 4), hows=st.lists(st.sampled_from(HOWS), min_size=1, max_size=2))
    def report(self, back, hows):
        """Of any recent attempt, so that reports come late and twice."""
        for how in hows:
            self.reported(*self.attempts[-back:][0], how)

    def reported(self, condition, attempt, how):
        if how == "dismissed":
            self.manager.dismiss(attempt.tag)
        else:
            self.manager.report(attempt.tag, self.now, heard=how == "heard")
        if condition.attempt is not attempt or not (attempt.open or how == "dismissed"):
            return
        attempt.open = False
        if how != "failed":
            condition.heard |= attempt.covers
        elif condition.level in attempt.covers:
            condition.quiet_until = self.now + min(120, 5 * 2**condition.failures)
            condition.failures += 1

    @invariant()
    def both_list_the_same(self):
        def status(c):
            flying = c.attempt and c.attempt.open
            return "in_flight" if flying else "delivered" if c.level in c.heard else "pending"

        listed = {n.key: (n.severity, n.status) for n in self.manager.snapshot(self.now)}
        assert listed == {key: (LEVELS[c.level], status(c)) for key, c in self.model.items()}


def test_the_manager_agrees_with_the_model():
    run_state_machine_as_test(Machine, settings=settings(max_examples=100))


def test_the_manager_agrees_with_the_model_on_a_long_even_walk():
    """Hypothesis favours short runs, which seldom reach a rise during a back-off."""
    dice, machine = random.Random(0), Machine()
    machine.begin_with_one_in_flight(KEYS[0], 0)
    steps = [
        lambda: machine.publish(dice.choice(KEYS), dice.randrange(3)),
        lambda: machine.report(dice.randint(1, 4), dice.choices(HOWS, [3, 1, 1], k=2)),
        machine.announce,
        lambda: machine.tail({dice.choice(list(TTL))}),
        lambda: machine.wait(dice.choice(WAITS)),
        lambda: machine.resolve(dice.choice(KEYS)),
    ]
    for step in dice.choices(steps, [5, 4, 3, 2, 1, 1], k=20_000):
        step()
        machine.both_list_the_same()
