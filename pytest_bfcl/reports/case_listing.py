"""What `pytest-bfcl cases` shows: counts by answer, and a few cases as they were read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from pytest_bfcl.core.answers import NO_CALL
from pytest_bfcl.core.records import CALLS, Call, Entry, Json
from pytest_bfcl.core.wording import count, shorten
from pytest_bfcl.entries.expectations import expectations

_LAST_MESSAGES = 4


def listing(entries: Sequence[Entry], notes: Sequence[str], shown: int) -> Iterator[str]:
    by_answer = defaultdict(list)
    for entry in entries:
        by_answer[entry.category, entry.expected == NO_CALL].append(entry)
    for category, size in Counter(entry.category for entry in entries).items():
        calls, words = (len(by_answer[category, each]) for each in (False, True))
        yield f"{category}: {count(size, 'case')}; {calls:,} expect a call, {words:,} expect none."
    yield from notes or ["Nothing was left out."]
    # One of each kind comes before a second of any.
    in_turns = filter(None, chain.from_iterable(zip_longest(*by_answer.values())))
    for entry in islice(in_turns, shown):
        yield from ("", *_case(entry))


def _case(entry: Entry) -> Iterator[str]:
    yield f"{entry.id} ({entry.source})"
    yield f"  functions: {shorten(', '.join(doc['name'] for doc in entry.all_functions)) or 'none'}"
    for turn, wanted in zip(entry.turns, expectations(entry), strict=False):
        if earlier := len(turn.messages[:-_LAST_MESSAGES]):
            yield f"  ({count(earlier, 'earlier message')})"
        for message in turn.messages[-_LAST_MESSAGES:]:
            yield f"  {message['role']}: {_said(message)}"
        yield from (f"  expects: {shorten(each)}" for each in wanted or ["no call"])


def _said(message: Json) -> str:
    made = (f"{Call(name, given)} -> {result}" for name, given, result in message.get(CALLS, ()))
    return shorten(" ".join(" ".join([str(message["content"]), *made]).split()))
