PYTHON ?= python3
PIP_FLAGS ?= -q
BIN := .venv/bin

.PHONY: run test lint

# Trains the quickstart, scores it beside GPT-2, then shows it beside the shipped layer.
run: .venv/.installed
	$(BIN)/jaxfair train --config quickstart --out runs/quickstart
	$(BIN)/jaxfair eval --run runs/quickstart --out runs/quickstart/eval
	@echo "The run just trained (the paper's method):"
	$(BIN)/jaxfair generate --run runs/quickstart --samples 3 "The nurse said that" "The engineer said that"
	@echo "The shipped layer (our parity method):"
	$(BIN)/jaxfair generate --run gpt2-gender --samples 3 "The nurse said that" "The engineer said that"

test: .venv/.installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install $(PIP_FLAGS) -e .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install $(PIP_FLAGS) -e ".[dev]"
	touch $@ .venv/.installed
