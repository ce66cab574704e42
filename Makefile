PYTHON ?= python3
BIN := .venv/bin
DEMO := .venv-demo/bin
# The version that the demo is tested with. A CPU build is enough.
TORCH ?= torch==2.13.0

.PHONY: demo test lint conformance packaging official benchmark

demo: $(DEMO)/.installed
	$(DEMO)/pytest --bfcl-model=smollm2 --bfcl-serve=transformers --bfcl-score-only \
		--bfcl-category=simple_python,multiple --bfcl-sample=15

test: $(BIN)/.installed
	$(BIN)/pytest -n 2 -m "not conformance and not packaging"

lint: $(BIN)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

conformance: $(BIN)/.installed
	$(BIN)/pytest -n 2 -m conformance -rsfE

packaging: $(BIN)/.installed
	$(BIN)/pytest -m packaging -rsfE

official: $(BIN)/.installed
	$(BIN)/python benchmarks/interop.py
	$(BIN)/python benchmarks/differential.py

benchmark: $(BIN)/.installed
	$(BIN)/python benchmarks/side_by_side.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/gate_simulation.py

$(BIN)/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e ".[dev]"
	touch $@

$(DEMO)/.installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	$(DEMO)/pip install "$(TORCH)" -e ".[local]"
	touch $@
