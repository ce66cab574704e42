"""Where a chat template comes from, and that its first tokens reach a model exactly once."""

import json
import re
from dataclasses import replace

import huggingface_hub
import pytest
from huggingface_hub import errors
from model_support import QUESTION, completion, converse, json_server

from pytest_bfcl.core.errors import UsageError
from pytest_bfcl.formats.prompts import Prompt
from pytest_bfcl.models.profile import Profile
from pytest_bfcl.models.templates import load_template

PROFILE = Profile("m", "served-name", format="hermes")


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """A folder that stands for the hub's repository `org/base`."""
    folder = tmp_path / "hub"
    folder.mkdir()

    def download(repository, name):
        if repository != "org/base":
            raise errors.LocalEntryNotFoundError(repository)
        if not (folder / name).exists():
            raise errors.EntryNotFoundError(name)
        return str(folder / name)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return folder


def configure(folder, **config):
    (folder / "tokenizer_config.json").write_text(json.dumps(config))


def rendered(servers=(), **changes):
    return load_template(replace(PROFILE, **changes), servers).render([], None, False)


@pytest.mark.parametrize("token", ["<s>", {"content": "<s>"}])
def test_a_folders_template_gets_its_tokens_and_the_profiles_variables(tmp_path, token):
    configure(tmp_path, chat_template="{{ bos_token }}{{ thinks }}", bos_token=token)
    assert rendered(model=str(tmp_path), template_variables={"thinks": False}) == "<s>False"


def test_the_tool_template_and_a_file_of_its_own_come_first(hub):
    named = [{"name": "default", "template": "plain"}, {"name": "tool_use", "template": "tools"}]
    configure(hub, chat_template=named)
    assert rendered(model="org/base") == "tools"
    (hub / "chat_template.jinja").write_text("file")
    assert rendered(model="org/base") == "file"


@pytest.mark.parametrize("root", ["org/base", "/elsewhere/models--org--base/snapshots/12ab"])
def test_the_server_names_the_checkpoint(hub, root):
    configure(hub, chat_template="from the hub")
    assert rendered([{"root": root}]) == "from the hub"


def test_an_adapter_without_a_tokenizer_takes_its_bases(hub, tmp_path):
    configure(hub, chat_template="base")
    assert rendered([{"root": str(tmp_path)}], model="org/base") == "base"


def test_an_own_file_needs_a_tokenizer_only_for_its_tokens(hub, tmp_path):
    file = tmp_path / "own.jinja"
    file.write_text("{{ bos_token }}own")
    configure(hub, chat_template="theirs", bos_token="<s>")

    assert rendered(chat_template=file, tokenizer="org/base") == "<s>own"
    assert rendered(chat_template=file, template_variables={"bos_token": "^"}) == "^own"
    with pytest.raises(UsageError, match=r"uses the tokenizer's bos_token.*`template_variables`"):
        rendered(chat_template=file)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "'served-name' is no folder or hub id"),
        ({"model": "org/base"}, "org/base has none"),
        ({"model": "org/gone"}, "the hub does not give it"),
        ({"tokenizer": "./gone"}, "./gone is no folder"),
    ],
)
def test_a_missing_template_names_the_fix(changes, message):
    with pytest.raises(UsageError, match="set `tokenizer`") as caught:
        rendered(**changes)
    assert message in str(caught.value)


@pytest.mark.parametrize("owner", ["vllm", "llamacpp", "sglang", "transformers"])
@pytest.mark.parametrize(
    ("prefix", "added"), [("<s>", "<s>"), ("<s>", ""), ("[gMASK]<sop>", "[gMASK]<sop>")]
)
def test_the_prefix_reaches_the_model_once(owner, prefix, added):
    def answer(request):
        body = request.body
        if owner == "transformers" and {"add_special_tokens", "stop_token_ids"} & body.keys():
            return 422, {"detail": "Unexpected fields in the request: {'add_special_tokens'}"}
        adds = owner != "vllm" or body.get("add_special_tokens", True)
        seen = added * adds + body["prompt"]
        return completion(seen, len(re.findall(r"<\w+>|\[\w+\]|.", seen)))

    prompt = Prompt(QUESTION, (), text=f"{prefix}Hi", prefix=prefix, stop_token_ids=(5,))
    with json_server(answer, [{"id": "m", "owned_by": owner}]) as server:
        outcome = converse(Profile("m", "m", base_url=(server.url,)), [prompt, prompt])

    assert [reply.text for reply in outcome.replies] == [f"{prefix}Hi"] * 2
    assert sum(each.body["max_tokens"] == 1 for each in server.posts) == 2 * (owner != "vllm")


def test_the_chat_endpoint_gets_the_template_variables():
    with json_server(lambda request: completion("")) as server:
        converse(Profile("m", "m", base_url=(server.url,), template_variables={"thinks": False}))
    assert server.posts[0].body["chat_template_kwargs"] == {"thinks": False}
