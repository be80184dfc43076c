"""Whatever happened before, the history fits its budget and makes a valid request."""

from hypothesis import given
from hypothesis import strategies as st

from tests.llm_server import follows_strict_roles
from voice_pet.chat.request import chat_fields
from voice_pet.config.settings import HistorySettings
from voice_pet.dialogue.history import History
from voice_pet.dialogue.messages import Message, ToolCall
from voice_pet.tools.tool import Tool

WORDS = st.text("甲乙丙", min_size=1, max_size=12)
# A question, the results of its calls, and its reply, which a failed turn lacks.
TURNS = st.lists(st.tuples(WORDS, st.lists(WORDS, max_size=2), st.just("") | WORDS), max_size=8)
BUDGETS = st.builds(HistorySettings, st.integers(1, 12), st.integers(1, 80))
TOOL = Tool("f", "", {}, None)


def replayed(turns, budget):
    history = History(budget)
    for number, (question, results, reply) in enumerate(turns):
        history.add_user(question)
        for index, result in enumerate(results):
            history.add_tool_result(ToolCall(f"{number}.{index}", "f", ""), result)
        history.add_assistant(reply)
    return history


@given(TURNS, BUDGETS)
def test_the_newest_whole_turns_that_fit_are_kept(turns, budget):
    def fits(kept):
        count = sum(1 + 2 * len(results) + bool(reply) for _, results, reply in kept)
        chars = sum(len(question + "".join(results) + reply) for question, results, reply in kept)
        return len(kept) <= 1 or (count <= budget.max_messages and chars <= budget.max_chars)

    first = next(at for at in range(len(turns) + 1) if fits(turns[at:]))
    everything = replayed(turns, HistorySettings(1000, 100_000)).messages
    starts = [at for at, message in enumerate(everything) if message.role == "user"]
    assert replayed(turns, budget).messages == (everything[starts[first] :] if turns else [])


@given(TURNS, BUDGETS, WORDS, st.sampled_from([(), (TOOL,)]))
def test_every_request_alternates_roles_and_keeps_calls_with_results(turns, budget, asked, tools):
    history = replayed(turns, budget)
    before = history.messages
    messages = [Message("system", "s"), *history.before(asked), Message("user", asked)]
    sent = chat_fields(messages, tools, with_reasoning=False)["messages"]
    assert follows_strict_roles(sent)
    assert (sent[0]["content"], sent[-1]["content"].endswith(asked)) == ("s", True)
    assert history.messages == before
