PYTHON ?= python3
# The tests start Python hundreds of times, and each start would compile its imports again.
unexport PYTHONDONTWRITEBYTECODE
BIN := .venv/bin
TORCH_BIN := .venv-torch/bin
# The version that the demos are tested with. A CPU build is enough.
TORCH ?= torch==2.13.0

.PHONY: demo reproduce train-demo test test-quick test-training lint conformance packaging official benchmark benchmark-in-memory

demo: $(TORCH_BIN)/.installed
	$(TORCH_BIN)/pytest --bfcl-model=granite --bfcl-score-only \
		--bfcl-category=simple_python,multiple,parallel,irrelevance --bfcl-sample=5

CATEGORIES ?= live_parallel,live_parallel_multiple,live_relevance
reproduce: $(TORCH_BIN)/.installed
	$(TORCH_BIN)/python examples/reproduce.py $(CATEGORIES)

TRAIN_DEMO := reports/train-demo-$(shell date +%Y%m%d-%H%M%S)
train-demo: $(TORCH_BIN)/.installed
	$(TORCH_BIN)/python examples/train_demo/train.py $(TRAIN_DEMO)

test: $(BIN)/.installed
	$(BIN)/pytest -n 2 -m "not conformance and not packaging"

test-quick: $(BIN)/.installed
	$(BIN)/pytest -n 2 -m "not thorough and not conformance and not packaging"

# One conformance test needs transformers, so `make conformance` skips it.
test-training: $(TORCH_BIN)/.installed
	$(TORCH_BIN)/pytest -n 2 tests/training \
		tests/conformance/test_chat_templates.py::test_prompts_equal_those_of_transformers

lint: $(BIN)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

conformance: $(BIN)/.installed
	$(BIN)/pytest -n 2 --dist=loadgroup -m conformance -rsfE

packaging: $(BIN)/.installed
	$(BIN)/pytest -m packaging -rsfE

official: $(BIN)/.installed
	$(BIN)/python benchmarks/interop.py
	$(BIN)/python benchmarks/differential.py

benchmark: $(BIN)/.installed
	$(BIN)/python benchmarks/side_by_side.py
	$(BIN)/python benchmarks/concurrency.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/evaluating.py
	$(BIN)/python benchmarks/data_sets.py
	$(BIN)/python benchmarks/report_open.py
	$(BIN)/python benchmarks/gate_simulation.py
	$(BIN)/python benchmarks/small_suites.py
	$(BIN)/python benchmarks/mcp_servers.py
	$(BIN)/python benchmarks/agents.py
	$(BIN)/python benchmarks/generating.py
	$(BIN)/python benchmarks/twins.py

benchmark-in-memory: $(TORCH_BIN)/.installed
	$(TORCH_BIN)/python benchmarks/paths.py
	$(TORCH_BIN)/python benchmarks/in_memory.py
	$(TORCH_BIN)/python benchmarks/memorising.py
	$(TORCH_BIN)/python benchmarks/training_recipes.py start plain anchored-lora

$(BIN)/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e ".[dev]"
	touch $@

# Compiling all of torch and transformers would take longer than compiling what is imported.
$(TORCH_BIN)/.installed: pyproject.toml
	$(PYTHON) -m venv .venv-torch
	$(TORCH_BIN)/pip install --quiet --no-compile "$(TORCH)" -e ".[test-training]"
	touch $@
