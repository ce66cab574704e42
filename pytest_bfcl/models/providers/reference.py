"""A model that answers from the ground truth, in the run's format: the pipeline's self-check."""

from pytest_bfcl.core.answers import ExpectedText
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
        replies = reference_replies(entry, prompt.turn, not self.format.several_calls_in_a_reply)
        calls = replies[prompt.step] if prompt.step < len(replies) else []
        return self.format.spell(calls, entry) if calls else Reply("There is nothing to call.")
