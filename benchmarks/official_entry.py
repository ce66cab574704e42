"""Runs inside the official harness's venv, and drives that harness from outside."""

import contextlib
import io
import json
import sys

from bfcl_eval.constants.model_config import MODEL_CONFIG_MAPPING, ModelConfig
from bfcl_eval.model_handler.api_inference.openai_completion import OpenAICompletionsHandler

for name, native in (("bench-FC", True), ("bench", False)):
    about = {"url": "", "org": "", "license": "", "input_price": None, "output_price": None}
    MODEL_CONFIG_MAPPING[name] = ModelConfig(
        model_name=name,
        display_name=name,
        model_handler=OpenAICompletionsHandler,
        is_fc_model=native,
        underscore_to_dot=native,
        **about,
    )


def judge():
    """For each line of `[model, category, id, result]`, prints the official error type."""
    from bfcl_eval import utils
    from bfcl_eval.eval_checker import eval_runner

    headers = []
    # Keeps the failures that the runners would write to a score file.
    eval_runner.save_eval_results = lambda failures, *_, **__: headers.append(failures)
    handlers = {name: eval_runner.get_handler(name) for name in ("bench-FC", "bench")}
    loaded = {}
    for number, line in enumerate(sys.stdin):
        model, category, entry_id, result = json.loads(line)
        if category not in loaded:
            entries = utils.load_dataset_entry(category, include_language_specific_hint=False)
            answers = (
                entries if "relevance" in category else utils.load_ground_truth_entry(category)
            )
            loaded[category] = {e["id"]: (e, a) for e, a in zip(entries, answers, strict=True)}
        entry, answer = loaded[category][entry_id]
        given = handlers[model], [{"id": entry_id, "result": result}]
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                if "relevance" in category:
                    eval_runner.relevance_file_runner(*given, [entry], model, category, None)
                elif "multi_turn" in category:
                    # The harness keeps backends under the model's name, for good.
                    unique = f"{model}{number}"
                    eval_runner.multi_turn_runner(*given, [entry], [answer], unique, category, None)
                elif category == "format_sensitivity":
                    eval_runner.format_sensitivity_runner(
                        *given, [entry], [answer], model, category, None
                    )
                else:
                    eval_runner.ast_file_runner(*given, [entry], [answer], category, model, None)
        except Exception:
            print("crash")
            continue
        failure = next(iter(headers.pop()), {"error_type": ""})
        print(failure["error_type"] if "error_type" in failure else failure["error"]["error_type"])


if sys.argv[1] == "judge":
    judge()
else:
    from bfcl_eval.__main__ import cli

    cli()
