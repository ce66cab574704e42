"""Reads the messages of a question, and its metadata."""

from pytest_bfcl.core.errors import unknown_name
from pytest_bfcl.core.records import Json
from pytest_bfcl.entries.cases.keys import MESSAGE_KEYS
from pytest_bfcl.entries.cases.nodes import YamlNode

_ROLES = MESSAGE_KEYS["role"].shape["enum"]


def read_messages(node: YamlNode) -> tuple[Json, ...]:
    """Accepts a text, a message or a list of them."""
    return tuple(map(_message, node.one_or_more()))


def _message(node: YamlNode) -> Json:
    if not isinstance(node.value, dict):
        if not (question := node.text()).strip():
            node.refuse(f"{node.label} is empty. Write the question.")
        return {"role": "user", "content": question}
    fields = node.fields(MESSAGE_KEYS)
    role = node.field("role")
    if role.value not in _ROLES:
        role.refuse(unknown_name("role", role.value, _ROLES))
    if "tool_calls" not in fields:
        node.field("content")
    elif node.value.get("content") is None:
        fields["content"] = YamlNode("", node.where, "`content`")
    return {
        key: [call.plain() for call in field.items()] if key == "tool_calls" else field.text()
        for key, field in fields.items()
    }


def read_metadata(holder: YamlNode) -> Json:
    if holder.value.get("metadata") is None:
        return {}
    return {key: each.plain() for key, each in holder.field("metadata").fields().items()}
