"""No conversation makes the official tools take long or pile up results."""

import pytest

from pytest_bfcl import Episode, load_entries
from pytest_bfcl.core import limits
from pytest_bfcl.core.errors import LimitExceeded
from pytest_bfcl.tools.toolbox import Toolbox


def entry_with(backend):
    entries = load_entries("multi_turn_base")
    return next(each for each in entries if backend in (b.name for b in each.backends))


def run(backend, *sources):
    toolbox = Toolbox(entry_with(backend))
    return [toolbox.run_code(source).text for source in sources]


def doubled_folder(levels):
    """Calls after which the folder `d0` is 2**levels times in the tree."""
    steps = ("mkdir('d{1}')", "cp('d{0}', 'twin')", "mv('twin', 'd{1}')", "mv('d{0}', 'd{1}')")
    return [step.format(level, level + 1) for level in range(levels) for step in steps]


def file_with(content):
    return ["touch('f')", f"echo({content!r}, 'f')"]


@pytest.mark.parametrize(
    "source",
    [
        "logarithm(value='1e' + '9' * 4000, base=2, precision=5)",
        "logarithm(2, '1e-' + '9' * 4000, 5)",
        "logarithm('1e' + '9' * 4000 + 'j', 2, 5)",
        "power(logarithm(9, 2, 5)['result'], 10**4000)",
        "absolute_value(2 ** square_root(3, 4000)['result'])",
    ],
)
def test_a_number_that_is_slow_to_work_with_is_refused(source):
    with pytest.raises(LimitExceeded):
        run("MathAPI", source)


def test_a_number_as_text_still_has_a_logarithm():
    assert "mpf('3.0')" in run("MathAPI", "logarithm('8', '2', 5)")[0]


@pytest.mark.parametrize(
    ("backend", "sources"),
    [
        ("MathAPI", ["square_root(4, 4000)"] * 20),
        ("MathAPI", ["logarithm('1' * 200, 2, 3)"] * 40),
        ("GorillaFileSystem", [*file_with("a" * 900_000), *["wc('f', 'c')"] * 300]),
        (
            "GorillaFileSystem",
            ["mkdir('d0')", *doubled_folder(12), f"mv('d12', {'n' * 500_000!r})", "find()"],
        ),
        (
            "GorillaFileSystem",
            [
                "mkdir('d0')",
                *file_with("a" * 500_000),
                "mv('f', 'd0')",
                *doubled_folder(12),
                "du()",
            ],
        ),
    ],
    ids=["precision", "long numbers", "reading", "long paths", "shared files"],
)
def test_the_work_of_a_conversation_is_bounded(backend, sources):
    with pytest.raises(LimitExceeded, match="the work of a conversation's tools"):
        run(backend, *sources)


def test_a_circular_folder_gives_the_official_result():
    *_, found, size = run("GorillaFileSystem", "mkdir('a')", "cp('a', 'a')", "find()", "du()")
    assert "maximum recursion depth" in found
    assert "maximum recursion depth" in size


def test_a_record_cannot_be_made_part_of_another():
    *_, result = run(
        "TicketAPI",
        "ticket_login('a', 'b')",
        "edit_ticket(create_ticket('first')['id'], {'description': get_user_tickets()})",
        "get_user_tickets()",
    )
    assert result.count("'first'") == 2
    assert "{...}" not in result


def test_a_memory_cannot_grow_step_by_step():
    toolbox = Toolbox(load_entries("memory_rec_sum")[0])
    toolbox.run_code("memory_update('x' * 90)")
    toolbox.run_code("memory_replace('x', 'x' + 'y' * 9000)")
    with pytest.raises(LimitExceeded, match="the size of the memory"):
        toolbox.run_code("memory_replace('x', 'x' + 'y' * 9000)")


def test_the_results_of_a_conversation_are_bounded():
    episode = Episode(entry_with("GorillaFileSystem"), "python")
    episode.step(f"[touch(file_name='f'), echo(content='{'a' * 500_000}', file_name='f')]")
    while not episode.done:
        episode.step("[cat(file_name='f'), cat(file_name='f')]")
    assert episode.verdict.kind == "limit_exceeded"
    assert "a conversation's tool results" in episode.verdict.message
    kept = sum(len(result) for step in episode.transcript.steps for result in step.results)
    assert 0.8 < kept / limits.CONVERSATION_RESULT_CHARACTERS <= 1
