"""The `pytest-bfcl` command, for what needs no model."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pytest_bfcl import __version__
from pytest_bfcl.api.generating import SETTINGS, Generator
from pytest_bfcl.core.collector import rare_collections
from pytest_bfcl.core.errors import BfclError, UsageError
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.core.wording import count
from pytest_bfcl.entries.benchmark.releases import DEFAULT_VERSION, RELEASES
from pytest_bfcl.entries.cases.folders import YAML_SUFFIXES
from pytest_bfcl.entries.cases.json_schema import case_file_schema
from pytest_bfcl.entries.own import load_cases
from pytest_bfcl.entries.selection import Selection
from pytest_bfcl.generate.case_text import HEADING, case_file
from pytest_bfcl.overlap.search import Search
from pytest_bfcl.reports import text
from pytest_bfcl.reports.case_listing import listing
from pytest_bfcl.reports.failure import printable
from pytest_bfcl.reports.html import report_page
from pytest_bfcl.reports.html.comparison import comparison_page
from pytest_bfcl.reports.links import REPORT
from pytest_bfcl.reports.standings import compare
from pytest_bfcl.reports.standings_text import standings_lines
from pytest_bfcl.reports.writing import save_run
from pytest_bfcl.run.baselines import save_baseline
from pytest_bfcl.run.config import OPTIONS, Role, RunConfig, settings_with
from pytest_bfcl.run.finished import FinishedRun
from pytest_bfcl.run.merge import merge
from pytest_bfcl.storage.folder import write_whole

_NO_RESULT = 2
_WRONG_USAGE = 4


def _write(path: Path, content: str, example: str = "clean-ids.txt") -> None:
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give -o a file name, such as {path / example}.")
    try:
        write_whole(path, content)
    except OSError as cause:
        raise UsageError(
            f"cannot write {path}: {cause.strerror}. Choose another with -o."
        ) from None


def _write_page(path: Path, page: str) -> None:
    _write(path, page, "page.html")
    print(f"Report: {path}")


def _report(arguments: argparse.Namespace) -> int:
    page = report_page(FinishedRun.read(arguments.run))
    _write_page(arguments.out or arguments.run / REPORT, page)
    return 0


def _compare(arguments: argparse.Namespace) -> int:
    if arguments.out.resolve() in (path.resolve() for path in arguments.paths):
        raise UsageError(f"{arguments.out} is one of the inputs. Give -o another name.")
    standings = compare(arguments.paths, arguments.by)
    print(*standings_lines(standings), sep="\n")
    _write_page(arguments.out, comparison_page(standings, arguments.out.parent))
    return 0


def _merge(arguments: argparse.Namespace) -> int:
    options = {
        name: OPTIONS[name].value(given, f"--{name.replace('_', '-')}", Path.cwd())
        for name in settings_with(Role.GATES)
        if (given := getattr(arguments, name)) is not None
    }
    config = RunConfig(**options)
    run = save_run(merge(arguments.shards, config), arguments.out)
    print(text.title(run), *(line for line, _ in text.scoreboard_lines(run)), sep="\n")
    if config.save_baseline:
        print(save_baseline(run, Path(config.save_baseline), config.accept_drop))
    print(f"Report: {arguments.out / REPORT}")
    return run.exit_code


def _columns(arguments: argparse.Namespace) -> list[tuple[str, str]]:
    given = arguments.columns
    return OPTIONS["columns"].value(given, "--bfcl-columns", Path()) if given else []


def _cases(arguments: argparse.Namespace) -> int:
    notes: list[str] = []
    entries = load_cases(arguments.path, DEFAULT_VERSION, notes.append, _columns(arguments))
    print(*map(printable, listing(entries, notes, max(arguments.show, 0))), sep="\n")
    return 0


def _schema(arguments: argparse.Namespace) -> int:
    print(case_file_schema(), end="")
    return 0


def _generate(arguments: argparse.Namespace) -> int:
    out: Path = arguments.out
    if out.suffix.lower() not in YAML_SUFFIXES:
        raise UsageError(f"{out}: a case file's name ends in .yaml. Give -o such a name.")
    if out.is_file() and not read_text(out).startswith(HEADING):
        raise UsageError(f"{out} exists, and was not generated. Give -o another name.")
    settings = {name: getattr(arguments, name) for name in SETTINGS}
    generator = Generator.of(arguments.seed, **settings)
    cases = (each.as_case() for each in generator.drafts(arguments.count))
    _write(out, case_file(cases), "fresh.yaml")
    print(f"Wrote {count(arguments.count, 'conversation')}. To run them: --bfcl-cases={out}")
    if arguments.tasks and out.resolve().parent != arguments.tasks[0].resolve().parent:
        print("Your own module must lie beside that file, or be installed.")
    return 0


def _add_generate(generating: argparse.ArgumentParser) -> None:
    add = generating.add_argument
    add("-o", "--out", type=Path, required=True, metavar="FILE", help="the case file to write")
    add("--count", type=int, default=600, metavar="N", help="(default: %(default)s)")
    add("--seed", type=int, default=0, metavar="N", help="(default: %(default)s)")
    add("--backends", metavar="NAME,...", help="only these of BFCL's backends")
    add("--categories", metavar="NAME,...", help="fresh_base, fresh_miss_func, fresh_miss_param")
    add("--difficulty", type=int, metavar="1|2|3", help="(default: a mix)")
    add("--turns", type=int, metavar="N", help="(default: 2 to 6, by the difficulty)")
    add("--spare-tools", type=int, metavar="N", help="the most unneeded functions of a backend")
    add("--tasks", type=Path, action="append", metavar="FILE", help="tasks on your own class")
    add("--writer", metavar="MODEL", help="a profile that rewords the requests")
    generating.set_defaults(command=_generate)


def _overlap(arguments: argparse.Namespace) -> int:
    out: Path | None = arguments.out
    if out and out.resolve() in (path.resolve() for path in (*arguments.files, *arguments.cases)):
        raise UsageError(f"{out} is one of the inputs. Give -o another name.")
    names = [name.strip() for names in arguments.category for name in names.split(",")]
    note = partial(print, file=sys.stderr)
    load = partial(load_cases, version=arguments.version, note=note, columns=_columns(arguments))
    own = [entry for path in arguments.cases for entry in load(path)]
    entries = Selection(arguments.version, names).candidates(own)
    search = Search(entries)
    for path in arguments.files:
        search.read(path)
    for entry in entries:
        if found := search.found.get(entry.id):
            where = f"\t{found.path}:{found.line}\t{'copy' if found.exact else 'near copy'}"
            print(entry.id + where * arguments.where)
    clean = [entry.id for entry in entries if entry.id not in search.found]
    summary = f"Found {len(search.found):,} of {count(len(entries), 'entry')} in the training data."
    if out:
        _write(out, json.dumps(clean) if out.suffix.lower() == ".json" else "\n".join([*clean, ""]))
        summary += f" To run the other {len(clean):,}: --bfcl-ids={out}"
    elif search.found:
        summary += " --where shows the lines, and -o FILE writes the other ids for --bfcl-ids."
    print(summary, file=sys.stderr)
    return int(bool(search.found))


def _add_overlap(overlap: argparse.ArgumentParser) -> None:
    add = overlap.add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="JSON, CSV, text or Parquet")
    add("-o", "--out", type=Path, metavar="FILE", help="write the clean ids here, for --bfcl-ids")
    add("--where", action="store_true", help="print the file and line after each id")
    add(
        *("--category", "--bfcl-category"),
        action="append",
        default=[],
        metavar="NAME,...",
        help="look only for these categories and groups",
    )
    add(
        *("--cases", "--bfcl-cases"),
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="look for your own cases, in place of the benchmark",
    )
    add(
        "--bfcl-version",
        dest="version",
        choices=RELEASES,
        default=DEFAULT_VERSION,
        help="the BFCL version (default: %(default)s)",
    )
    add("--columns", "--bfcl-columns", **OPTIONS["columns"].declaration)
    overlap.set_defaults(command=_overlap)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "pytest-bfcl",
        description="Works on finished runs and training data. "
        "To run a model: pytest --bfcl-model=NAME",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    report = commands.add_parser("report", help="rebuild a run's HTML report")
    report.add_argument("run", type=Path, help="a run folder")
    report.add_argument("-o", "--out", type=Path, help=f"(default: {REPORT} in the run folder)")
    report.set_defaults(command=_report)

    comparing = commands.add_parser("compare", help="rank runs, and draw them as a curve")
    comparing.add_argument(
        "paths",
        type=Path,
        nargs="+",
        metavar="PATH",
        help="run folders in the curve's order, and official data_overall.csv files",
    )
    comparing.add_argument("--by", metavar="NAME", help="the score to rank by (default: the first)")
    comparing.add_argument(
        "-o", "--out", type=Path, default=Path("comparison.html"), help="(default: %(default)s)"
    )
    comparing.set_defaults(command=_compare)

    merging = commands.add_parser("merge", help="join shards into one run, report and gate verdict")
    merging.add_argument("shards", type=Path, nargs="+", help="the run folder of each shard")
    merging.add_argument(
        "-o", "--out", "--bfcl-out", type=Path, required=True, help="a new run folder"
    )
    for option in map(OPTIONS.__getitem__, settings_with(Role.GATES)):
        merging.add_argument(option.flag.replace("bfcl-", ""), option.flag, **option.declaration)
    merging.set_defaults(command=_merge)

    cases = commands.add_parser("cases", help="show what is read from a case file or data set")
    cases.add_argument("path", type=Path, help="a file or a folder")
    cases.add_argument("--columns", "--bfcl-columns", **OPTIONS["columns"].declaration)
    cases.add_argument("--show", type=int, default=4, metavar="N", help="(default: 4 cases)")
    cases.set_defaults(command=_cases)

    schema = commands.add_parser("schema", help="print the JSON Schema of a case file")
    schema.set_defaults(command=_schema)

    _add_generate(commands.add_parser("generate", help="write fresh conversations to train on"))
    _add_overlap(commands.add_parser("overlap", help="list the entries that training data holds"))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = _parser().parse_args(argv)
    except SystemExit as ending:
        # argparse's own 2 would read as "no result".
        return _WRONG_USAGE if ending.code else 0
    try:
        with rare_collections():
            return int(arguments.command(arguments))
    except (BfclError, OSError) as cause:
        print(f"ERROR: {printable(str(cause))}", file=sys.stderr)
        return _WRONG_USAGE if isinstance(cause, UsageError) else _NO_RESULT
