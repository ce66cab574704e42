"""Granite in memory, beside a plain `generate` loop and llama.cpp, all in float32.

Our time is that of the whole `evaluate` call. The plain loop is charged for `generate` alone, and
the server only from its first request on. Loading the weights is counted for none.
"""

import argparse
import os
import resource
import time
from dataclasses import replace

import torch
from measuring import scratch
from transformers import AutoModelForCausalLM, AutoTokenizer

from pytest_bfcl import evaluate, load_entries
from pytest_bfcl.models.profile import Launch
from pytest_bfcl.models.profiles import find_profile
from pytest_bfcl.models.providers.batching import BatchProvider
from pytest_bfcl.servers.launch import served

GRANITE = replace(find_profile("granite", None), timeout=86400)
CATEGORIES = ("live_parallel", "live_parallel_multiple", "live_relevance")


class Stopwatch:
    seconds = 0.0

    def __enter__(self):
        self._began = time.perf_counter()
        return self

    def __exit__(self, *_):
        self.seconds += time.perf_counter() - self._began


class PlainLoop(BatchProvider):
    def __init__(self, model, tokenizer, size):
        super().__init__(GRANITE)
        self.model, self.tokenizer, self.size, self.watch = model, tokenizer, size, Stopwatch()

    def generate_batch(self, prompts, max_tokens):
        replies = []
        for at in range(0, len(prompts), self.size):
            texts = [each.text for each in prompts[at : at + self.size]]
            given = self.tokenizer(texts, padding=True, padding_side="left", return_tensors="pt")
            given = given.to(self.model.device)
            with self.watch:
                output = self.model.generate(**given, max_new_tokens=max_tokens, do_sample=False)
            new = output[:, given.input_ids.shape[1] :]
            texts = self.tokenizer.batch_decode(new)
            replies += [each.partition(self.tokenizer.eos_token)[0] for each in texts]
        return replies


def replies(result):
    return {key: transcript.text.strip() for key, transcript in result.transcripts.items()}


def show(name, watch, result, ours, our_watch):
    own = replies(ours)
    other_replies = sum(own[key] != text for key, text in replies(result).items())
    other_verdicts = sum(v.status != ours.verdicts[k].status for k, v in result.verdicts.items())
    print(
        f"{name:48} {watch.seconds:6.1f} s, {watch.seconds / our_watch.seconds:5.2f} times ours; "
        f"load {os.getloadavg()[0]:.1f}; {other_replies} replies and {other_verdicts} verdicts "
        "differ",
        flush=True,
    )


def matrix_rate():
    """The best of several products of two square matrices, in operations a second."""
    matrix, seconds = torch.randn(2048, 2048), []
    for _ in range(20):
        with Stopwatch() as watch:
            matrix @ matrix
        seconds.append(watch.seconds)
    return 2 * 2048**3 / min(seconds)


def operations(model, result):
    """What the replies need without padding or guesses, with a shared prefix counted each time."""
    config, head = model.config, model.lm_head.weight.numel()
    body = sum(each.numel() for each in model.model.layers.parameters())
    total = 0
    for reply in (step.reply for each in result.transcripts.values() for step in each.steps):
        tokens = reply.input_tokens + reply.output_tokens - 1
        attention = 2 * config.num_hidden_layers * config.hidden_size * tokens**2
        total += 2 * body * tokens + 2 * head * reply.output_tokens + attention
    return total


def on_llama_cpp(options, slots, arguments, settings):
    context = ["--parallel", str(slots), "--ctx-size", str(4096 * slots)]
    launch = Launch("llama.cpp", options.llama_server, args=(*context, *arguments.split()))
    profile = replace(GRANITE, model=options.gguf, launch=launch, concurrency=slots)
    with (
        scratch() as logs,
        served(profile, logs, lambda _: None, look_first=False) as running,
        Stopwatch() as watch,
    ):
        return watch, evaluate(running, **settings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=8, help="entries of each category")
    parser.add_argument("--batch", type=int, nargs="*", default=[1, 4, 8, 24])
    parser.add_argument("--gguf", help="the model as a float32 GGUF file, to measure llama.cpp")
    parser.add_argument("--llama-server", default="llama-server")
    parser.add_argument("--slots", type=int, nargs="*", default=[4, 12, 24])
    parser.add_argument("--llama-args", nargs="*", default=[f"--threads {os.cpu_count()}"])
    options = parser.parse_args()
    model = AutoModelForCausalLM.from_pretrained(GRANITE.model, dtype="float32")
    tokenizer = AutoTokenizer.from_pretrained(GRANITE.model)
    entries = load_entries(*CATEGORIES, sample=options.sample)
    settings = {"entries": entries, "tokenizer": tokenizer, "progress": 0}
    rate = matrix_rate()
    with Stopwatch() as our_watch:
        ours = evaluate(model, profile=GRANITE, **settings)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    rate, done = max(rate, matrix_rate()), operations(model, ours) / our_watch.seconds
    said = [step.reply for each in ours.transcripts.values() for step in each.steps]
    print(
        f"{len(entries)} entries, {sum(each.input_tokens for each in said):,} prompt tokens, "
        f"{sum(each.output_tokens for each in said):,} reply tokens, {torch.get_num_threads()} "
        f"threads\n{done / 1e9:.0f} GFLOPS, {done / rate:.0%} of a matrix product's "
        f"{rate / 1e9:.0f}; peak memory {peak:.2f} GB"
    )
    show("in memory", our_watch, ours, ours, our_watch)
    for slots in options.slots if options.gguf else ():
        for arguments in options.llama_args:
            watch, result = on_llama_cpp(options, slots, arguments, settings)
            show(f"llama.cpp, {slots} slots, {arguments}", watch, result, ours, our_watch)
    for size in options.batch:
        plain = PlainLoop(model, tokenizer, size)
        result = evaluate(plain, **settings)
        show(f"generate, batch {size}", plain.watch, result, ours, our_watch)


if __name__ == "__main__":
    main()
