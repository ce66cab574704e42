from concurrent.futures import Future

import pytest

from pytest_bfcl.plugin import pacing


def pauses_after(monkeypatch, *seconds):
    """How often one item pauses, after seconds that each used (process, engine) of a core."""
    clocks = {"monotonic": 0, "process_time": 0, "thread_time": 0}
    for name in clocks:
        monkeypatch.setattr(pacing, name, lambda name=name: clocks[name])
    pauses = []
    monkeypatch.setattr(pacing, "wait", lambda *arguments: pauses.append(arguments))
    pacer = pacing.Pacer(Future())
    pacer.measure()
    for process, engine in seconds:
        for name, used in zip(clocks, (1, process, engine), strict=True):
            clocks[name] += used
        pacer.measure()
    pacer.wait()
    return len(pauses)


@pytest.mark.parametrize(
    ("seconds", "pauses"),
    [
        pytest.param([], 0, id="nothing measured yet"),
        pytest.param([(1.0, 0.7)], 1, id="the engine fills the core"),
        pytest.param([(0.6, 0.55)], 0, id="the server sets the pace"),
        pytest.param([(2.0, 0.05)], 0, id="a model in memory fills the cores"),
        pytest.param([(1.0, 1.0)] * 9 + [(0.1, 0.1)], 0, id="the engine has calmed down"),
    ],
)
def test_an_item_pauses_only_while_the_engine_needs_the_core(monkeypatch, seconds, pauses):
    assert pauses_after(monkeypatch, *seconds) == pauses
