"""The wrong, extra or missing call of a single reply."""

from pytest_bfcl.core.records import Entry, Transcript, Verdict
from pytest_bfcl.explain.blame.points import Blame, blamed, brief, sentence
from pytest_bfcl.judging.expected_calls import expected_calls


def blame_reply(entry: Entry, transcript: Transcript, verdict: Verdict) -> Blame:
    made, alignment, text = transcript.made_calls, verdict.alignment, sentence(verdict.message)
    pairings = alignment.pairings if alignment else ()
    wanted = expected_calls(entry, answer=alignment.answer) if alignment else []
    pairs = list(zip(wanted, pairings, strict=True))
    # A call with a wrong argument is neither the missing nor the extra one.
    if lacking := [each for each, pairing in pairs if pairing.made is None]:
        call = str(lacking[0])
        return Blame(0, 0, None, call, lacking[0].name, f"The call {brief(call)} is missing.")
    paired = {each.made for each in pairings}
    if extra := next((each for each in made if pairings and each.place not in paired), None):
        repeats = any(each.call == extra.call for each in made[: extra.place])
        why = "repeats an earlier call" if repeats else "is one call too many"
        return blamed(extra, f"{brief(extra.call)} {why}.")
    for each, pairing in pairs:
        if pairing.flaw:
            wrong = made[pairing.made or 0]
            if entry.kind == "ast":
                text = f"{brief(wrong.call)} is wrong: {pairing.flaw.rstrip('.')}."
            return blamed(wrong, text, each.name)
    return blamed(made[0], text, verdict.function) if made else Blame(0, 0, None, "", "", text)
