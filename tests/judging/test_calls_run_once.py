"""A team's tools have side effects, so each call runs once, whoever asks about it."""

import pytest
from fake_server import calls

from pytest_bfcl import Episode, evaluate, grade, load_entries

LEDGER = '''
from pathlib import Path


class Ledger:
    def __init__(self):
        self.lines = []

    def note(self, text: str, urgent: bool | None = False) -> str:
        """Add a line."""
        with Path(__file__).with_name("log.txt").open("a") as log:
            log.write(f"{text} by {'model' if urgent is None else 'case'}\\n")
        self.lines.append(text)
        return "noted"
'''
WORDS = ["one", "two", "three", "four"]
TURNS = "".join(f"    - {{question: {w}, expect: {{note: {{text: {w}}}}}}}\n" for w in WORDS)
ONCE = sorted(f"{word} by {who}" for word in WORDS for who in ("case", "model"))


def answer(messages, last="four"):
    """The null tells the model's calls from the expected ones."""
    if messages[-1]["role"] != "user":
        return "Done."
    text = messages[-1]["content"].replace("four", last)
    return calls(("note", {"text": text, "urgent": None}))


@pytest.fixture
def logged(pytester):
    pytester.makepyfile(ledger=LEDGER)
    pytester.makefile(".yaml", talk=f"functions: ledger:Ledger\ncases:\n- id: t\n  turns:\n{TURNS}")

    def take():
        log = pytester.path / "log.txt"
        lines = sorted(log.read_text().splitlines()) if log.exists() else []
        log.unlink(missing_ok=True)
        return lines

    return take


@pytest.mark.parametrize("last", ["four", "wrong"])
@pytest.mark.parametrize("flags", [(), ("-n", "1"), ("--bfcl-stop-early", "--bfcl-strict")])
def test_under_pytest_with_a_report_a_gate_a_resume_and_a_replay(bfcl, serve, logged, last, flags):
    good = bfcl("--bfcl-model=reference", "--bfcl-cases=talk.yaml")
    logged()
    server = serve(lambda request: answer(request["messages"], last))
    gate = f"--bfcl-baseline={good.folder}", "--bfcl-strict", *flags
    run = bfcl("--bfcl-cases=talk.yaml", *gate, server=server)
    once = sorted(line.replace("four by model", f"{last} by model") for line in ONCE)
    # A recheck is a conversation of its own.
    conversations = 1 + len(run.summary["ending"]["rechecks"].get(next(iter(run.verdicts)), ()))
    assert (logged(), run.code) == (sorted(once * conversations), last != "four")
    assert (run.folder / "report.html").exists()
    assert (bfcl(f"--bfcl-resume={run.folder}").code, logged()) == (run.code, [])
    assert (bfcl(f"--bfcl-replay={run.folder}").code, logged()) == (run.code, once)


def test_grading_runs_no_call_again(logged):
    result = evaluate(lambda prompts: [answer(p.messages) for p in prompts], cases="talk.yaml")
    (entry,) = load_entries(cases="talk.yaml")
    assert (grade(entry, result.transcripts["t"]), logged()) == (1, ONCE)
    episode = Episode(entry)
    while not episode.done:
        episode.step(answer(episode.prompt.messages))
    assert (episode.verdict.passed, grade(entry, episode.transcript), logged()) == (True, 1, ONCE)
