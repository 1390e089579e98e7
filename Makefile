PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PYTEST = $(BIN)/pytest --numprocesses=auto --dist=worksteal $(FLAGS)

.PHONY: run test test-all lint bench load screenshots

run: $(VENV)/.has-run
	$(BIN)/dice-puzzles $(FLAGS)

test: $(VENV)/.has-dev
	npm --silent test
	$(PYTEST) -m "not slow"

test-all: test
	$(PYTEST) -m slow

lint: $(VENV)/.has-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm --silent run lint

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(FLAGS)

load: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks.load $(FLAGS)

screenshots: $(VENV)/.has-dev
	$(BIN)/python -m docs.screenshots

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-run: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.has-%: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
