"""A test for each use of pytest's private API, so that a new pytest says which one it broke."""

import pytest

from pytest_bfcl.plugin import pytest_internals

IMPORTS = "import pytest\nfrom pytest_bfcl.plugin.pytest_internals import *\n"


def run(pytester, conftest, tests):
    pytester.makeconftest(IMPORTS + conftest)
    pytester.makepyfile(tests)
    return pytester.runpytest("-p", "no:bfcl")


@pytest.mark.parametrize(
    ("mark", "reason"),
    [
        ("skip(reason='why')", "why"),
        ("skipif('1 < 2', reason='why')", "why"),
        ("skipif(False, reason='why')", None),
        ("skipif('broken(')", None),
    ],
)
def test_skip_reason(pytester, mark, reason):
    item = pytester.getitem(f"import pytest\n@pytest.mark.{mark}\ndef test_func(): pass")
    assert pytest_internals.skip_reason(item) == reason


def test_items_of(pytester):
    module = pytester.getmodulecol("def test_a(): pass\nclass TestB:\n  def test_c(self): pass")
    items = pytest_internals.items_of(module.session, module)
    assert [item.name for item in items] == ["test_a", "test_c"]


def test_give_argument(pytester):
    hook = "def pytest_itemcollected(item): give_argument(item, 'n', 2)"
    tests = "import pytest\n@pytest.mark.parametrize('n', [1])\ndef test_a(n): assert n == 2"
    run(pytester, hook, tests).assert_outcomes(passed=1)


def test_stop_session(pytester):
    hook = "def pytest_runtest_call(item): stop_session(item.session, 'enough')"
    run(pytester, hook, "def test_a(): pass\ndef test_b(): pass").assert_outcomes(passed=1)


def test_mark_as_expected_failure(pytester):
    hook = """@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed: mark_as_expected_failure(report, 'why')
    return report"""
    run(pytester, hook, "def test_a(): assert 0").assert_outcomes(xfailed=1)


def test_without_exception(pytester):
    item = pytester.getitem("def test_func(): pass")
    call = pytest.CallInfo.from_call(lambda: 1 / 0, "call")
    with pytest_internals.without_exception(call):
        assert pytest.TestReport.from_item_and_call(item, call).longrepr is None
    assert call.excinfo.type is ZeroDivisionError


def test_listing_only_and_failed_reports(pytester):
    hook = """@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    with listing_only(terminalreporter, lambda report: 'shown' in report.nodeid):
        yield
    terminalreporter.write_line(f'{len(failed_reports(terminalreporter))} in all')"""
    result = run(pytester, hook, "def test_shown(): assert 0\ndef test_hidden(): assert 0")
    result.stdout.fnmatch_lines(["*_ test_shown _*", "2 in all"])
    result.stdout.no_fnmatch_line("*_ test_hidden _*")
