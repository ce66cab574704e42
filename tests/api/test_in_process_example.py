import json
import shutil
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "codegeex4_in_process"
TRANSFORMERS = """
import json

def note(**facts):
    with open("calls.jsonl", "a") as file:
        print(json.dumps(facts), file=file)

class AutoTokenizer:
    @classmethod
    def from_pretrained(cls, name, trust_remote_code, **options):
        assert trust_remote_code
        note(loaded=name)
        return cls()

class AutoModelForCausalLM(AutoTokenizer):
    def eval(self):
        return self

    def chat(self, tokenizer, query, history, role="user", **options):
        note(query=query, history=history, role=role, options=options)
        call = {"name": "math.factorial", "arguments": {"number": 5}}
        fence = f"```json\\n{json.dumps(call)}\\n```"
        return ("Done." if role == "observation" else fence), history
"""


def test_the_example_calls_the_checkpoints_own_chat(pytester):
    shutil.copytree(EXAMPLE, pytester.path, dirs_exist_ok=True)
    pytester.makepyfile(transformers=TRANSFORMERS)
    chosen = "[simple_python_0] or [simple_python_1] or [multi_turn_base_0]"
    result = pytester.runpytest_subprocess(
        "--bfcl-model=codegeex4-in-process",
        "--bfcl-category=simple_python,multi_turn_base",
        *("-k", chosen),
    )

    result.assert_outcomes(passed=1, failed=2)
    notes = list(map(json.loads, (pytester.path / "calls.jsonl").read_text().splitlines()))
    assert notes[:2] == [{"loaded": "THUDM/codegeex4-all-9b"}] * 2
    [asked] = [note for note in notes[2:] if "factorial of 5" in note["query"]]
    [definitions] = asked["history"]
    assert definitions["role"] == "tool"
    assert [each["name"] for each in definitions["content"]["function"]] == ["math.factorial"]
    assert asked["options"] == {"max_new_tokens": 1024, "temperature": 0.1}
    assert any(note["role"] == "observation" for note in notes[2:])
