PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
RECIPE := samples/websquare

.PHONY: demo test lint bench recipe wheel-check catalogues

demo: $(INSTALLED)
	$(BIN)/workbench demo

test: $(INSTALLED)
	$(BIN)/pytest -q -n auto

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy $(RECIPE)/rules $(RECIPE)/checks
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python -m tests.benchmarks

# Needs Node 20. Without this, `make test` skips the tests that run the recipe's layers.
recipe: $(INSTALLED)
	cd $(RECIPE) && npm ci --no-audit --no-fund && npm run lint && npm test
	WORKBENCH_REQUIRE_NODE=1 $(BIN)/pytest -q -n auto tests/websquare

wheel-check: $(INSTALLED)
	$(BIN)/python -m tests.ci.wheel_check

catalogues: $(INSTALLED)
	$(BIN)/python -m tests.translations

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
