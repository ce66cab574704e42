"""The same entries on a started vLLM server, on a `vllm.LLM` and on a transformers model.

Each path runs in a process of its own, on whatever device there is. The time to start its server
or to load its weights is shown apart from that of `evaluate`. The GPU's memory is the most that
nvidia-smi shows above what was in use before, so let nothing else run there. vLLM takes the
share that it is given, whatever it needs.
"""

import argparse
import importlib.util
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from measuring import measure, scratch

from pytest_bfcl import Profile, evaluate, load_entries
from pytest_bfcl.models.profile import Launch
from pytest_bfcl.servers.launch import has_gpu, served

_SECONDS_BETWEEN_LOOKS = 0.2


@contextmanager
def vllm_server(options):
    launch = Launch("vllm", args=("--gpu-memory-utilization", str(options.gpu_share)))
    profile = Profile(options.model, options.model, format=options.format, launch=launch)
    with served(profile, None, print, look_first=False) as running:
        yield {"model": running}


@contextmanager
def vllm_llm(options):
    from vllm import LLM

    llm = LLM(options.model, gpu_memory_utilization=options.gpu_share, enable_prefix_caching=True)
    yield {"model": llm}


@contextmanager
def transformers_model(options):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    device = torch.accelerator.current_accelerator(check_available=True)
    model = AutoModelForCausalLM.from_pretrained(
        options.model, dtype="auto" if device else "float32"
    )
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    yield {"model": model.to(device or "cpu"), "tokenizer": tokenizer}


PATHS = {"server": vllm_server, "vllm.LLM": vllm_llm, "transformers": transformers_model}


def obstacles(path):
    library = "transformers" if path == "transformers" else "vllm"
    is_program = path == "server" and shutil.which("vllm")
    if not (is_program or importlib.util.find_spec(library)):
        yield f"{library} is not installed"
    if library == "vllm" and not has_gpu():
        yield "there is no GPU"


def run_here(path, options):
    """Returns the path's line of the report."""
    entries = load_entries(*options.category.split(","), sample=options.sample)
    began = time.perf_counter()
    with PATHS[path](options) as model:
        ready = time.perf_counter()
        result = evaluate(
            **model,
            entries=entries,
            format=options.format,
            max_tokens=options.max_tokens,
            time_limit=options.time_limit,
            progress=0,
        )
        seconds = time.perf_counter() - ready
    replies = [step.reply for each in result.transcripts.values() for step in each.steps]
    return (
        f"{seconds:.1f} s after {ready - began:.1f} s to start; "
        f"{result.summary['counts']['passed']} of {len(entries)} entries passed; "
        f"{len(replies):,} replies with {sum(each.output_tokens for each in replies):,} tokens"
    ) + (f"; {attention_of(model['model'])}" if path == "transformers" else "")


def attention_of(model):
    """A kernel that fails its probe is replaced by a slower one, which explains a slow run."""
    import torch

    from pytest_bfcl.models.in_memory.abilities import abilities_of

    with torch.no_grad():
        attention = abilities_of(model).attention
    return attention.__name__ if attention else "the model's own generate"


def gpu_bytes():
    query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    shown = subprocess.run(query, capture_output=True, text=True, check=False).stdout
    return sum(int(each) for each in shown.split() if each.isdigit()) * 2**20


@contextmanager
def watching_gpu():
    """Yields a list that fills with the bytes in use, and stays empty without nvidia-smi."""
    seen, ended = [], threading.Event()

    def watch():
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            seen.append(gpu_bytes())

    if shutil.which("nvidia-smi"):
        seen.append(gpu_bytes())
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield seen
    finally:
        ended.set()


def run_apart(path):
    with scratch() as folder, watching_gpu() as gpu:
        report = folder / "report"
        command = [sys.executable, __file__, *sys.argv[1:], "--paths", path, "--report", report]
        cost = measure(command, None, exit_codes=(0,))
        line = f"{report.read_text()}; at most {cost.megabytes / 1e3:.1f} GB of RAM"
    return line + (f" and {(max(gpu) - gpu[0]) / 1e9:.1f} GB of the GPU" if gpu else "")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    gpu = has_gpu()
    parser.add_argument("--model", default="ibm-granite/granite-4.0-350m")
    parser.add_argument("--format", default="hermes")
    parser.add_argument("--category", default="ast,multi_turn" if gpu else "ast")
    parser.add_argument("--sample", type=int, default=16 if gpu else 1, help="of each category")
    parser.add_argument("--max-tokens", type=int, default=1024)
    parser.add_argument("--gpu-share", type=float, default=0.5, help="of its memory, for vLLM")
    parser.add_argument("--time-limit", type=float, default=900, help="seconds for each path")
    parser.add_argument("--paths", nargs="+", choices=PATHS, help="try these, whatever is missing")
    parser.add_argument("--report", type=Path, help=argparse.SUPPRESS)
    return parser.parse_args()


def main():
    options = arguments()
    if options.report:
        options.report.write_text(run_here(options.paths[0], options))
        return
    print(f"{options.model}, {options.category} with a sample of {options.sample}", flush=True)
    failed = False
    for path in options.paths or PATHS:
        if missing := [] if options.paths else list(obstacles(path)):
            line = f"skipped, because {' and '.join(missing)}"
        else:
            try:
                line = run_apart(path)
            # A path that fails must not cost the figures of the others.
            except SystemExit as cause:
                failed, line = True, str(cause)
        print(f"{path:14}{line}", flush=True)
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
