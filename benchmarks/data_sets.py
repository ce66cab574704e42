"""How the time and memory of loading a data set grow with its rows."""

import argparse
import json
import random
import resource
import sys

from measuring import measure, scratch

TOOLS, TOOLS_IN_A_ROW = 3_000, 3
LOAD = (
    "import sys, pytest_bfcl; "
    "sys.exit(len(pytest_bfcl.load_entries(cases=sys.argv[1])) != int(sys.argv[2]))"
)


def parameters(spell):
    kinds = {"city": str, "days": int, "budget": float, "stops": list}
    return {
        name: spell(kind) | {"description": f"The trip's {name}."} for name, kind in kinds.items()
    }


def tool(number, bare=False):
    names = {str: "string", int: "integer", float: "number", list: "array"}
    if bare:
        schema = parameters(lambda kind: {"type": "List[str]" if kind is list else kind.__name__})
    else:
        properties = parameters(lambda kind: {"type": names[kind]})
        schema = {"type": "object", "properties": properties, "required": ["city", "days"]}
    description = f"Plans a trip with agency {number}, and returns its price and its stops."
    return {"name": f"plan_trip_{number}", "description": description, "parameters": schema}


def xlam(index, question, numbers, call):
    tools = json.dumps([tool(each, bare=True) for each in numbers])
    return {"id": index, "query": question, "answers": json.dumps([call]), "tools": tools}


def openai(index, question, numbers, call):
    function = call | {"arguments": json.dumps(call["arguments"])}
    messages = [
        {"role": "user", "content": question},
        {
            "role": "assistant",
            "tool_calls": [{"id": "a", "function": function}],
        },
        {"role": "tool", "tool_call_id": "a", "content": '{"price": 420}'},
        {"role": "assistant", "content": "That trip costs 420 euros."},
    ]
    tools = [{"type": "function", "function": tool(each)} for each in numbers]
    return {"messages": messages, "tools": tools}


def hermes(index, question, numbers, call):
    tools = json.dumps([{"type": "function", "function": tool(each)} for each in numbers])
    said = {
        "system": f"You plan trips. Use the <tools></tools>.\n<tools>\n{tools}\n</tools>",
        "human": question,
        "gpt": f"<tool_call>\n{json.dumps(call)}\n</tool_call>",
        "tool": '<tool_response>\n{"price": 420}\n</tool_response>',
    }
    turns = [*said.items(), ("gpt", "That trip costs 420 euros.")]
    return {"conversations": [{"from": role, "value": text} for role, text in turns]}


# Each kind, and the cases in one of its rows.
KINDS = {"xlam": (xlam, 1), "openai": (openai, 2), "hermes": (hermes, 2)}


def write(path, make_row, size):
    """Every row has its own question and its own choice of tools."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for index in range(size):
            numbers = chance.sample(range(TOOLS), TOOLS_IN_A_ROW)
            values = {"city": f"Town {index}", "days": index % 14, "budget": 99.5, "stops": ["a"]}
            question = f"Plan {index % 14} days in Town {index} for 99.50, with a stop at a."
            call = {"name": f"plan_trip_{numbers[0]}", "arguments": values}
            print(json.dumps(make_row(index, question, numbers, call)), file=file)


def as_parquet(path):
    from pyarrow import json as lines
    from pyarrow import parquet

    parquet.write_table(lines.read_json(path), path.with_suffix(".parquet"))
    return path.with_suffix(".parquet")


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="|".join(KINDS))
    parser.add_argument("--rows", type=int, nargs="+", default=[60_000, 600_000])
    parser.add_argument("--parquet", action="store_true")
    arguments = parser.parse_args()
    for kind in arguments.kinds or KINDS:
        make_row, cases = KINDS[kind]
        for size in arguments.rows:
            with scratch() as folder:
                write(path := folder / f"{kind}.jsonl", make_row, size)
                path = as_parquet(path) if arguments.parquet else path
                before = cpu_seconds()
                command = [sys.executable, "-c", LOAD, path.name, str(size * cases)]
                cost = measure(command, folder, exit_codes=[0])
                what = f"{kind}, {size:,} rows, {path.stat().st_size / 1e6:,.0f} MB"
                print(f"{what}: {cost}, {cpu_seconds() - before:.2f} s of CPU", flush=True)
