"""A profile's worked examples are shown in the entry's own language."""

import pytest

from pytest_bfcl import load_entries
from pytest_bfcl.core.records import Call
from pytest_bfcl.formats import FORMATS


@pytest.mark.parametrize("category", ["simple_java", "simple_javascript"])
def test_an_example_with_arguments_that_are_not_text(category):
    call = Call("book", {"name": "Luigi's", "guests": 4, "inside": True})
    reply = FORMATS["python"]().write([call], load_entries(category)[0])
    assert reply.text == """[book(name="Luigi's", guests=4, inside=true)]"""
