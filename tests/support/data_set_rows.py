"""One conversation about a greenhouse, as each kind of data set would hold it."""

import json

WATER = {
    "name": "water_bed",
    "description": "Water a bed.",
    "parameters": {
        "type": "object",
        "properties": {
            "bed": {"type": "string"},
            "litres": {"type": "number"},
            "feed": {"type": "boolean", "default": False},
        },
        "required": ["bed", "litres"],
    },
}
VENT = {
    "name": "vents.open",
    "description": "Open vents.",
    "parameters": {
        "type": "object",
        "properties": {"numbers": {"type": "array", "items": {"type": "integer"}}},
        "required": ["numbers"],
    },
}
TOOLS = [WATER, VENT]
WRAPPED = [{"type": "function", "function": each} for each in TOOLS]
SYSTEM = "You look after a greenhouse."
FIRST, SECOND = "Give the 番茄 bed 2.5 litres, and open vents 1 and 3.", "And 4 for the basil."
CALLS = [
    {"name": "water_bed", "arguments": {"bed": "番茄", "litres": 2.5}},
    {"name": "vents.open", "arguments": {"numbers": [1, 3]}},
]
LAST = {"name": "water_bed", "arguments": {"bed": "basil", "litres": 4}}
RESULTS = ['{"wet": true}', '{"open": 2}']
DONE = "Both are done."


def said(role, content, **more):
    return {"role": role, "content": content, **more}


def as_text(call):
    return call | {"arguments": json.dumps(call["arguments"])}


def tool_calls(*calls, write=as_text):
    listed = [
        {"id": f"call_{n}", "type": "function", "function": write(each)}
        for n, each in enumerate(calls)
    ]
    return said("assistant", None, tool_calls=listed)


def one_call(name, arguments, tools=TOOLS, question="Do it."):
    call = {"name": name, "arguments": arguments}
    return {"messages": [said("user", question), tool_calls(call)], "tools": tools}


def openai(write=as_text):
    # The results of parallel calls may come back in any order.
    results = [said("tool", RESULTS[n], tool_call_id=f"call_{n}") for n in (1, 0)]
    messages = [said("system", SYSTEM), said("user", FIRST), tool_calls(*CALLS, write=write)]
    messages += [*results, said("assistant", DONE), said("user", SECOND)]
    messages.append(tool_calls(LAST, write=write))
    return {"messages": messages, "tools": WRAPPED, "parallel_tool_calls": True}


def with_parameters():
    return openai(lambda call: {"name": call["name"], "parameters": call["arguments"]})


def typed_parts():
    row = openai()
    for message in row["messages"]:
        if message["content"]:
            message["content"] = [{"type": "text", "text": message["content"]}]
    return row


def all_as_text():
    return {key: json.dumps(value) for key, value in openai().items()}


def prompt_and_completion():
    *prompt, completion = openai()["messages"]
    return {"prompt": prompt, "completion": [completion], "tools": WRAPPED}


def anthropic():
    def uses(*calls):
        return [
            {"type": "tool_use", "id": f"u{n}", "name": each["name"], "input": each["arguments"]}
            for n, each in enumerate(calls)
        ]

    results = [
        {"type": "tool_result", "tool_use_id": f"u{n}", "content": RESULTS[n]} for n in (0, 1)
    ]
    tools = [
        {"name": t["name"], "description": t["description"], "input_schema": t["parameters"]}
        for t in TOOLS
    ]
    messages = [said("user", FIRST), said("assistant", uses(*CALLS)), said("user", results)]
    messages += [said("assistant", DONE), said("user", SECOND), said("assistant", uses(LAST))]
    return {"system": SYSTEM, "messages": messages, "tools": tools}


def _conversations(*pairs):
    return {"conversations": [{"from": role, "value": value} for role, value in pairs]}


def sharegpt():
    return _conversations(
        ("human", FIRST),
        ("function_call", json.dumps(CALLS)),
        ("observation", f"[{', '.join(RESULTS)}]"),
        ("gpt", DONE),
        ("human", SECOND),
        ("function_call", json.dumps(LAST)),
    ) | {"system": SYSTEM, "tools": json.dumps(TOOLS)}


def hermes(write=json.dumps):
    def tagged(tag, values):
        return "".join(f"<{tag}>\n{write(each)}\n</{tag}>\n" for each in values)

    system = (
        f"{SYSTEM} Your functions stand within <tools> </tools> XML tags.\n"
        f"<tools>\n{write(WRAPPED)}\n</tools>\n"
        "Put each call within <tool_call> </tool_call> tags, like so:\n"
        '<tool_call>\n{"name": <function-name>, "arguments": <args-dict>}\n</tool_call>\n'
    )
    results = [
        {"name": call["name"], "content": json.loads(result)}
        for call, result in zip(CALLS, RESULTS, strict=True)
    ]
    return _conversations(
        ("system", system),
        ("human", FIRST),
        (
            "gpt",
            "<think>\nTwo things, so two <tool_call>s.\n</think>\n" + tagged("tool_call", CALLS),
        ),
        ("tool", tagged("tool_response", results)),
        ("gpt", DONE),
        ("human", SECOND),
        ("gpt", tagged("tool_call", [LAST])),
    )


def hermes_in_python():
    return hermes(repr) | {"tools": "null"}


CONVERSATIONS = [
    *(openai, with_parameters, typed_parts, all_as_text, prompt_and_completion),
    *(anthropic, sharegpt, hermes, hermes_in_python),
]


def functions_and_function_call():
    messages = [said("user", SECOND), said("assistant", None, function_call=as_text(LAST))]
    messages += [said("function", RESULTS[0], name="water_bed"), said("assistant", DONE)]
    return {"messages": messages, "functions": TOOLS}


def xlam():
    parameters = {
        "bed": {"description": "Its name.", "type": "str"},
        "litres": {"description": "How much.", "type": "float"},
        "feed": {"description": "With feed.", "type": "bool, optional", "default": False},
    }
    tools = [WATER | {"parameters": parameters}]
    return {"id": 7, "query": SECOND, "answers": json.dumps([LAST]), "tools": json.dumps(tools)}


def write_rows(path, rows):
    lines = [
        each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in rows
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
