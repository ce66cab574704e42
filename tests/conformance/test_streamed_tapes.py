"""The recorded runs again, with each reply streamed in pieces that are cut at random."""

from shared_material import NEEDS_SHARED, differences, official_verdicts, our_verdicts, playing

pytestmark = NEEDS_SHARED
CORE = "--bfcl-category=ast,multi_turn"
PART = (CORE, "--bfcl-sample=20")


def test_streaming_changes_no_request_and_no_verdict(bfcl):
    with playing("v4-native") as tape:
        run = bfcl("-q", CORE, "--bfcl-stream", server=tape)
        stats = tape.stats
    assert (stats["misses"], stats["hits"], stats["streamed"]) == (0, 12889, 12889)
    assert differences(our_verdicts(run), official_verdicts(tape.folder)) == {}
    usage = run.summary["usage"]
    assert 0 < usage["time_to_first_token"]["p50"] <= usage["latency"]["p50"]
    assert usage["output_tokens"] > 0


def test_streams_that_break_off_change_no_verdict(bfcl):
    with playing("v4-native", "--fault-rate=0.2") as tape:
        run = bfcl("-q", *PART, "--bfcl-stream", "--bfcl-concurrency=128", server=tape)
        stats = tape.stats
    ours, official = our_verdicts(run), official_verdicts(tape.folder)
    assert (stats["misses"], len(ours)) == (0, 332)
    assert stats["faults"] > 400
    assert differences(ours, {id: official[id] for id in ours}) == {}


def test_a_streaming_parser_that_garbles_calls_fails_the_gate(bfcl):
    with playing("v4-native", "--garble-rate=0.2") as tape:
        whole = bfcl("-q", *PART, server=tape)
        streamed = bfcl(
            "-q", *PART, "--bfcl-stream", f"--bfcl-baseline={whole.folder}", server=tape
        )
    assert (streamed.code, streamed.summary["gate"]["passed"]) == (1, False)
    assert "Gate FAILED" in streamed.text
    assert "stream False -> True" in streamed.text
