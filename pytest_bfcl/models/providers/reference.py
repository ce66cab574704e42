"""A model that answers from the ground truth, in the run's format: the pipeline's self-check."""

from pytest_bfcl.core.answers import ExpectedText
from pytest_bfcl.core.patterns.from_result import sources_of, with_latest
from pytest_bfcl.core.records import Reply
from pytest_bfcl.entries.reference import reference_replies
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.providers.base import Provider

# The reference model has no checkpoint, so this stands in for its chat template.
REFERENCE_TEMPLATE = (
    "{{ tools | map('string') | list }}"
    "{% for message in messages %}<|{{ message.role }}|>{{ message.content }}"
    "{% for call in message.tool_calls %}<call>{{ call.function | tojson }}</call>{% endfor %}"
    "<|end|>{% endfor %}{% if add_generation_prompt %}<|assistant|>{% endif %}"
)


class ReferenceProvider(Provider):
    concurrency = 8
    max_tokens = None
    # Set by the model that opens it.
    format: Format

    async def complete(self, prompt: Prompt, max_tokens: int | None) -> Reply:
        entry = prompt.entry
        if isinstance(entry.expected, ExpectedText):
            return Reply(f"The answer is {next(iter(entry.expected.answers), 'noted')}.")
        turn, waits = entry.turns[prompt.turn], bool(sources_of(entry))
        one_by_one = waits or not self.format.several_calls_in_a_reply
        replies = reference_replies(entry, prompt.turn, one_by_one)
        if prompt.step >= len(replies):
            return Reply(turn.reply if turn.says else "There is nothing to call.")
        calls = [with_latest(e, entry, prompt.latest) if waits else e for e in replies[prompt.step]]
        if turn.says and not entry.interactive:
            return self.format.spell_with_words(calls, turn.reply, entry)
        return self.format.spell(calls, entry)
