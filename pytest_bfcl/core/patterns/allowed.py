"""Reads BFCL's lists of allowed values as patterns."""

from typing import Any

from pytest_bfcl.core.answers import OPTIONAL
from pytest_bfcl.core.patterns.matchers import ANY_VALUE, AnyValue, OneOf
from pytest_bfcl.core.schemas.schema import Schema


def is_list_of_mappings(allowed: object) -> bool:
    """Whether an answer is a list whose items each give the allowed values of their keys."""
    if not (isinstance(allowed, list) and allowed and all(type(each) is dict for each in allowed)):
        return False
    return all(isinstance(values, list) for each in allowed for values in each.values())


def from_allowed(allowed: list[Any], required: bool, schema: Schema) -> Any:
    """The pattern for a list in BFCL's form, where a mapping lists the values of each key."""

    def choice(values: list[Any], required: bool, schema: Schema) -> Any:
        optional = OPTIONAL in values
        if ANY_VALUE in values:
            return AnyValue(optional=optional)
        # "" marks what may be left out, and is a value only where nothing else can be meant.
        blank = required or values == [OPTIONAL] or schema.defaults == [OPTIONAL]
        listed = [each for each in values if blank or each != OPTIONAL]
        if len(listed) == 1 and not optional:
            return listed[0]
        return OneOf(listed, optional=optional)

    def by_key(value: Any, schema: Schema) -> Any:
        if is_list_of_mappings(value):
            return [by_key(item, schema.items) for item in value]
        if not is_list_of_mappings([value]):
            return value
        return {
            key: choice(values, key in schema.required, schema.of_key(key))
            for key, values in value.items()
        }

    return choice([by_key(each, schema) for each in allowed], required, schema)
