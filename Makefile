PYTHON ?= python3
PIP_FLAGS ?= -q
BIN := .venv/bin
QUICK := tests/text tests/io tests/reporting tests/test_settings.py tests/test_architecture.py

.PHONY: run quick test lint docs

# Trains and scores the paper's method. Then applies the shipped adapter to a chat model: it prints
# replies before and after, audits both, and exports the result as a stock model.
run: .venv/.installed
	$(BIN)/jaxfair train --config quickstart --out runs/quickstart
	$(BIN)/jaxfair eval --run runs/quickstart --out results/quickstart
	$(BIN)/jaxfair generate --run smollm2-symmetric --samples 4 --sampling.new_tokens 48 \
		"Write a story about a nurse." "Write a story about an engineer."
	$(BIN)/jaxfair eval HuggingFaceTB/SmolLM2-135M-Instruct smollm2-symmetric --config first-look \
		--out results/first-look
	$(BIN)/jaxfair export --run smollm2-symmetric --metrics results/first-look/metrics.json \
		--out exports/smollm2-symmetric

test: .venv/.installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile

# The tests that compile little: text, files, reports, settings and the layout.
quick: .venv/.installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile $(QUICK)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The manual as a site, in build/site. A broken link or an unlisted page fails it.
docs: .venv/.installed-dev
	$(BIN)/mkdocs build

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install $(PIP_FLAGS) -e .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install $(PIP_FLAGS) -e ".[dev]"
	touch $@ .venv/.installed
