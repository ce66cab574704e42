"""The manual's commands and examples, run as they stand, outside the checkout."""

import re

import pytest
import yaml
from chat_templates import JSON
from fake_server import calls, question
from manual import PAGES, ROOT, blocks, example, save_files, shell, text_of

import pytest_bfcl
from pytest_bfcl.plugin.flags import COMMAND_FLAGS
from pytest_bfcl.run.config import OPTIONS
from pytest_bfcl.storage.folder import RunFolder

SMALL = "--bfcl-ids=multi_turn_base_0,multi_turn_base_1"


# A wrong answer of the stand-in model exits with 1, and the reference model gives none.
TOLERANT = """pytest() {
  command pytest "$@" || { [ $? = 1 ] && [[ "$*" != *=reference* ]]; }
}
"""


@pytest.mark.parametrize("page", [e for e in PAGES if blocks(e, "sh") and e != "tutorial.md"])
def test_the_commands_of_a_page_work_in_their_order(bfcl, serve, pytester, page):
    save_files(page, pytester.path)
    server = serve(models=["my-model"])
    script = "".join(blocks(page, "sh")).replace("http://localhost:8000/v1", server.url)
    done = shell(TOLERANT + script, pytester.path, OPENAI_BASE_URL=server.url)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr


def test_the_readmes_show_the_same_examples():
    for language in ("sh", "yaml", "python"):
        assert blocks("README.md", language) == blocks("README_zh.md", language) != []


def test_the_readmes_mcp_example(bfcl, pytester):
    save_files("mcp.md", pytester.path)
    (pytester.path / "readme.yaml").write_text(*blocks("README.md", "yaml"))
    done = shell("pytest --bfcl-model=reference --bfcl-cases=readme.yaml", pytester.path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_api_examples(bfcl, serve, pytester):
    for name in ("test_assistant.py", "reward.py"):
        (pytester.path / name).write_text(example("api.md", name), encoding="utf-8")
    assert pytester.runpython("reward.py").ret == 0
    server = serve(
        lambda r: calls(("weather", {"city": "Oslo"})) if "Oslo" in question(r) else "OK"
    )
    bfcl("test_assistant.py", "-k", "not brief", server=server).result.assert_outcomes(passed=2)
    marked = bfcl("test_assistant.py", "-k", "brief", "--bfcl-model=reference", SMALL)
    marked.result.assert_outcomes(passed=2)


@pytest.mark.parametrize(("page", "name"), [("api.md", "run_it.py"), ("train.md", "grades.py")])
def test_the_scripts(bfcl, pytester, page, name):
    (pytester.path / name).write_text(example(page, name), encoding="utf-8")
    assert pytester.runpython(name).ret == 0


def test_the_recipe_for_parsers_finds_the_one_that_streams_wrongly(bfcl, serve, pytester):
    def answer(request):
        return calls(("stray", {})) if request.get("stream") else "No function fits."

    (pytester.mkdir("checkpoint") / "chat_template.jinja").write_text(JSON)
    pytester.makeini("[pytest]\nbfcl_category = irrelevance\nbfcl_sample = 8")
    server = serve(answer, models=[{"id": "m", "root": "checkpoint"}])
    script = example("score-a-model.md", "parsers.sh")
    done = shell(script, pytester.path, MODEL="m", OPENAI_BASE_URL=server.url)
    assert re.findall(r"^Gate (\w+)", done.stdout, re.MULTILINE) == ["passed", "FAILED"]


def test_the_example_of_a_format_and_a_provider(bfcl, pytester):
    pytester.makeconftest(example("api.md", "conftest.py"))
    pytester.makefile(".yaml", bfcl="models: {quiet: {provider: silent}}")
    options = [
        "--bfcl-format=call-lines",
        "--bfcl-category=parallel,irrelevance",
        "--bfcl-sample=2",
    ]
    bfcl("--bfcl-model=reference", *options).result.assert_outcomes(passed=4)
    bfcl("--bfcl-model=quiet", *options).result.assert_outcomes(passed=2, failed=2)


def test_the_examples_import_only_public_names():
    for path in ROOT.glob("examples/**/*.py"):
        modules = re.findall(r"^\s*(?:from|import) (pytest_bfcl\S*)", path.read_text("utf-8"), re.M)
        assert set(modules) <= {"pytest_bfcl", "pytest_bfcl.training"}, path


@pytest.fixture
def checkpoints(bfcl, serve, pytester):
    """A baseline, and a server whose model `good` repeats it and whose model `bad` does not."""
    first = bfcl(
        "--bfcl-model=reference",
        "--bfcl-format=python",
        SMALL,
        "--bfcl-save-baseline=baseline.json",
    )
    transcripts = RunFolder(first.folder).transcripts()
    entries = (
        each for each in pytest_bfcl.load_entries("multi_turn_base") if each.id in transcripts
    )
    replies = {e.turns[0].messages[0]["content"]: list(transcripts[e.id].steps) for e in entries}
    pytester.makeini(f"[pytest]\nbfcl_ids = {SMALL.partition('=')[2]}\nbfcl_strict = true")

    def answer(request):
        so_far = sum(each["role"] == "assistant" for each in request["messages"])
        return (
            replies[question(request)][so_far].reply.text if "good" in request["model"] else "No."
        )

    return serve(answer, models=())


def test_the_shell_recipe(checkpoints, pytester):
    for name in ("1-good", "2-bad"):
        (pytester.path / "checkpoints" / name).mkdir(parents=True)
    script = example("gate-ci.md", "gate.sh").replace("--bfcl-serve=vllm", "")
    done = shell(script, pytester.path, OPENAI_BASE_URL=checkpoints.url)
    assert (done.returncode, (pytester.path / "best.txt").read_text()) == (0, "1-good\n")
    assert "2-bad regressed" in done.stdout


@pytest.mark.parametrize(("model", "code", "word"), [("good", 0, "passed"), ("bad", 1, "FAILED")])
def test_the_github_recipe(checkpoints, pytester, model, code, word):
    workflow = yaml.safe_load(example("gate-ci.md", ".github/workflows/bfcl.yml"))
    steps = {step.get("name"): step.get("run") for step in workflow["jobs"]["gate"]["steps"]}
    given = {"MODEL": model, "OPENAI_BASE_URL": checkpoints.url, "GITHUB_STEP_SUMMARY": "page.md"}
    assert shell(steps["Gate"], pytester.path, **given).returncode == code
    assert shell(steps["Summary"], pytester.path, **given).returncode == 0
    assert f"Gate {word}" in (pytester.path / "page.md").read_text()


def test_every_flag_is_documented_and_every_documented_flag_exists():
    flags = {*COMMAND_FLAGS, *(each.flag for each in OPTIONS.values())}
    assert set(re.findall(r"^\| `(--bfcl-[\w-]+)", text_of("reference.md"), re.MULTILINE)) == flags
    assert set(re.findall(r"--bfcl-[a-z-]+", " ".join(map(text_of, PAGES)))) == flags


def test_every_public_name_exists_and_is_documented():
    from pytest_bfcl import api

    exported = {name for name, value in vars(api).items() if callable(value) and name[0] != "_"}
    assert set(pytest_bfcl.__all__) == exported
    assert [name for name in exported if f"`{name}" not in text_of("api.md")] == []


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", text_of(page), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = PAGES[page].parent / (target or page)
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
