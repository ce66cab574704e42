import dataclasses
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from manual import blocks, text_of

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.core.records import Call
from pytest_bfcl.models import profiles
from pytest_bfcl.models.model import Model
from pytest_bfcl.models.profile import Launch, Prices, Profile
from pytest_bfcl.models.profile_schema import LaunchSchema, ProfileSchema
from pytest_bfcl.models.profiles import find_profile, list_profiles

PROFILE_KEYS, LAUNCH_KEYS = ProfileSchema.model_fields, LaunchSchema.model_fields


@pytest.fixture
def read(tmp_path):
    """Writes `models:` on line 1 and the text from line 2, and finds the profile `mine`."""

    def read(text, name="mine"):
        file = tmp_path / "bfcl.yaml"
        file.write_text("models:\n" + textwrap.indent(textwrap.dedent(text).lstrip("\n"), "  "))
        return find_profile(name, file)

    return read


def test_an_unknown_name_is_any_model_on_a_server():
    assert find_profile("org/my_model:v0", None) == Profile("org/my_model:v0", "org/my_model:v0")


@pytest.mark.parametrize("profile", list_profiles(None), ids=lambda profile: profile.name)
def test_built_in_profiles_make_a_model_or_ask_for_its_name(profile):
    assert profile.description
    if not profile.model:
        with pytest.raises(UsageError, match=f"--bfcl-served-name.*extends: {profile.name}"):
            Model(profile)
        profile = dataclasses.replace(profile, model="some-model")
        assert Model(profile).concurrency == 8
    assert Model(profile).settings["stock_prompt"] == (profile.format in ("native", "hermes"))


def test_built_in_profiles_are_valid_and_need_no_conversion():
    validated = list_profiles(Path(profiles.__file__).with_name("built_in.yaml"))
    assert validated == list_profiles(None)


def test_built_in_profiles_do_not_import_pydantic():
    program = (
        "import sys; from pytest_bfcl.models.profiles import list_profiles;"
        "print(bool(list_profiles(None)), 'pydantic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"True", b"False"]


def test_only_codegeex4_trusts_remote_code():
    trusting = [each.name for each in list_profiles(None) if each.launch.trust_remote_code]
    assert trusting == ["codegeex4"]


def test_every_field_has_a_key():
    fields = {field.name for field in dataclasses.fields(Profile)} - {"name", "keyless"}
    assert fields == PROFILE_KEYS.keys() - {"extends", "system_prompt_file"}
    assert {field.name for field in dataclasses.fields(Launch)} == LAUNCH_KEYS.keys()


def test_values_are_read_as_people_write_them(read):
    profile = read("""
        mine:
          model: 3.10
          base_url: http://gpu:8000/v1
          api_version: 2024-10-21
          check_model: no
          max_tokens: "512"
          headers: {X-Team: 007}
          prices: {input: 0.15, output: 2}
          launch:
            engine: vLLM
            args: [--max-num-seqs 8, --seed, 0, '--x={"a": 1}']
    """)
    args = ("--max-num-seqs", "8", "--seed", "0", '--x={"a": 1}')
    assert profile == Profile(
        "mine",
        "3.10",
        base_url=("http://gpu:8000/v1",),
        api_version="2024-10-21",
        check_model=False,
        max_tokens=512,
        headers={"X-Team": "007"},
        prices=Prices(0.15, 2),
        launch=Launch("vllm", args=args),
    )


def test_paths_start_at_the_file(read, tmp_path):
    (tmp_path / "prompt.txt").write_bytes("Répondez.\r\n".encode("utf-8-sig"))
    (tmp_path / "chat.jinja").touch()
    (tmp_path / "runs/7").mkdir(parents=True)
    profile = read("""
        mine:
          model: ./checkpoint
          tokenizer: org/base
          system_prompt_file: prompt.txt
          chat_template: chat.jinja
          launch: {lora: {tuned: runs/7}}
    """)
    assert (profile.model, profile.tokenizer) == (str(tmp_path / "checkpoint"), "org/base")
    assert (profile.system_prompt, profile.chat_template) == ("Répondez.", tmp_path / "chat.jinja")
    assert profile.launch.lora == {"tuned": str(tmp_path / "runs/7")}


def test_extends_merges_mappings_and_null_resets(read):
    profile = read("""
        base:
          max_tokens: 9
          sampling: {top_p: 0.9, seed: 1}
          launch: {engine: vllm, dtype: half}
        mine:
          extends: base
          max_tokens: null
          temperature: null
          sampling: {seed: null, top_k: 5}
          launch: {tensor_parallel: 2}
    """)
    assert (profile.model, profile.max_tokens, profile.temperature) == ("mine", None, None)
    assert profile.sampling == {"top_p": 0.9, "top_k": 5}
    assert profile.launch == Launch("vllm", tensor_parallel=2, dtype="half")


def test_a_profile_may_extend_the_built_in_of_its_name(read):
    profile = read("codegeex4: {extends: codegeex4, launch: {context_length: 9}}", "codegeex4")
    assert profile.launch == Launch("vllm", context_length=9, trust_remote_code=True)
    assert profile.aliases


def test_another_model_does_not_inherit_aliases(read):
    assert read("mine: {extends: codegeex4, model: org/tuned}").aliases == ()


def test_a_prompt_file_replaces_an_inherited_prompt(read, tmp_path):
    (tmp_path / "own.txt").write_text("Own.")
    assert read("mine: {extends: smollm2, system_prompt_file: own.txt}").system_prompt == "Own."


def test_a_base_takes_the_profiles_name_as_its_model(read):
    assert read("gpt-x: {extends: openai}", "gpt-x").model == "gpt-x"
    assert read("openai: {extends: openai, timeout: 5}", "openai").model == ""


def test_worked_examples(read):
    first, second = read("""
        mine:
          examples:
            - user: Weather?
              calls: [{weather: {city: Oslo}}, {name: clock, arguments: {}}]
            - {user: Hello, assistant: No function fits.}
    """).examples
    assert first.calls == (Call("weather", {"city": "Oslo"}), Call("clock", {}))
    assert (second.assistant, second.calls) == ("No function fits.", ())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("temprature: 1", "Did you mean 'temperature'"),
        ("launch: {tensor-parallel: 2}", "Did you mean 'tensor_parallel'"),
        ("extends: codegex4", "Did you mean 'codegeex4'"),
        ("extends:", "the name of a profile"),
        ("api_version: 21/10/2024", "like 2024-10-21"),
        ("extends: mine", "circle: mine -> mine"),
        ("max_tokens: 4,096", "`max_tokens` must be a whole number"),
        ("max_tokens: true", "`max_tokens` must be a whole number"),
        ("concurrency: 0", "whole number from 1"),
        ("temperature: .nan", "a number from 0"),
        ("timeout: 10s", "number of seconds"),
        ("launch: {gpu_memory: 90}", "a share up to 1"),
        ("launch: {engine: ollama}", "one of vllm, sglang"),
        ("launch: {trust_remote_code: maybe}", "true or false"),
        ("launch: {args: a 'b}", "every quote is closed"),
        ("launch: vllm", "`launch` must be a mapping"),
        ("system_prompt: {functions}", "must be text. Quote"),
        ("user_prompt: Hello", "{question} in it"),
        ("system_prompt_file: gone.txt", "gone.txt is no file"),
        ("extra_body: {model: other}", "the run sets `model`"),
        ("sampling: {temperature: 1}", "move `temperature` out of `sampling`"),
        ("template_variables: {enable_thinking: off}", "true or false, or in quotes"),
        ("extra_body: {a: [{b: No}], c: 'no'}", "`b` must be true or false"),
        ("prices: {input: 1}", "with `output` in it"),
        ("examples: [{user: Hi}]", "either `assistant`"),
        ("examples: [{user: Hi, calls: [f()]}]", "a list of calls"),
        ('headers: {X-A: "a\\nb"}', "one line of ASCII"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, line, message):
    with pytest.raises(UsageError, match=r"bfcl\.yaml:4: ") as caught:
        read(f"mine:\n  format: python\n  {line}")
    assert message in str(caught.value)


@pytest.mark.parametrize("key", ["sampling", "extra_body"])
@pytest.mark.parametrize(
    "fields", ["n: 4", "n: 0", "num_return_sequences: 2", "generationConfig: {candidateCount: 2}"]
)
def test_several_replies_are_refused_only_in_the_profile_that_runs(read, tmp_path, key, fields):
    text = f"base:\n  {key}:\n    {fields}\nmine: {{extends: base, {key}: {{seed: 1}}}}"
    text += "\nother: {}"
    with pytest.raises(UsageError, match=rf"bfcl\.yaml:4: `\w+` in `{key}` must be 1"):
        read(text)
    assert read(text, "other").model == "other"
    assert "mine" in [each.name for each in list_profiles(tmp_path / "bfcl.yaml")]


@pytest.mark.parametrize(
    ("own", "sampling"),
    [("{n: 1, best_of: 3}", {"n": 1, "best_of": 3}), ("{n: null}", {}), ("null", {})],
)
def test_one_reply_overrides_an_inherited_count(read, own, sampling):
    profile = read(f"base: {{sampling: {{n: 4}}}}\nmine: {{extends: base, sampling: {own}}}")
    assert profile.sampling == sampling


def test_a_longer_circle_is_refused(read):
    with pytest.raises(UsageError, match="mine -> a -> b -> a"):
        read("mine: {extends: a}\na: {extends: b}\nb: {extends: a}")


@pytest.mark.parametrize(
    "key", ["sk-proj-a1B2c3D4e5", "hf_aBcDeFgHiJkL", "ABCDEF0123456789ABCDEF01"]
)
@pytest.mark.parametrize(
    "setting", ["api_key_env: KEY", "api_key: KEY", "api_key:KEY", "api_key_env: [KEY]"]
)
def test_a_key_in_the_file_is_refused_and_not_shown(read, setting, key):
    with pytest.raises(UsageError, match="api_key_env") as caught:
        read(f"mine: {{{setting.replace('KEY', key)}}}")
    assert key[3:] not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2\nfuture: 1", "Upgrade pytest-bfcl"),
        ("version: v4", "the version of this file's layout"),
        ("mine: {format: python}", "Profiles stand under `models:`"),
        ("- mine", "Profiles stand under `models:`"),
        ("models:\n  mine: {}\n  launch: {engine: vllm}", "Indent it under a profile's name"),
        ("models:\n  m: {system_prompt: a, system_prompt_file: b}", "Keep one"),
    ],
)
def test_a_file_of_another_layout_is_refused(tmp_path, text, message):
    (tmp_path / "bfcl.yaml").write_text(text)
    with pytest.raises(UsageError, match=message):
        find_profile("mine", tmp_path / "bfcl.yaml")


@pytest.mark.parametrize("text", ["", "version: 1", "models:", "x-shared: &shared {timeout: 5}"])
def test_an_empty_file_adds_nothing(tmp_path, text):
    (tmp_path / "bfcl.yaml").write_text(text)
    assert list_profiles(tmp_path / "bfcl.yaml") == list_profiles(None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{extends: openai, format: hermes}", "needs a completions endpoint"),
        ("{format: xlam, endpoint: chat}", "needs a completions endpoint"),
        ("{endpoint: completions}", "no use for `endpoint: completions`"),
        ("{format: herms}", "Did you mean 'hermes'"),
        ("{provider: antropic}", "Did you mean 'anthropic'"),
    ],
)
def test_settings_that_cannot_work_are_refused(read, text, message):
    with pytest.raises(UsageError, match=message):
        Model(read(f"mine: {text}"))


def test_the_documented_profiles_load(tmp_path):
    samples = blocks("models.md", "yaml")
    assert samples
    for sample in samples:
        (tmp_path / "bfcl.yaml").write_text(sample)
        own = list_profiles(tmp_path / "bfcl.yaml")[len(list_profiles(None)) :]
        assert own
        assert all(Model(profile).settings["served_name"] for profile in own)


def test_every_key_is_documented():
    text = text_of("models.md")
    assert [key for key in (*PROFILE_KEYS, *LAUNCH_KEYS) if f"`{key}`" not in text] == []
