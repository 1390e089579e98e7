PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test quick lint bench load screenshots

run: $(VENV)/.has-run
	$(BIN)/dice-puzzles $(FLAGS)

test: $(VENV)/.has-dev
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(FLAGS)

quick: $(VENV)/.has-dev
	$(BIN)/pytest --numprocesses=auto --dist=worksteal -m "not slow" $(FLAGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(FLAGS)

load: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks.load $(FLAGS)

screenshots: $(VENV)/.has-dev
	$(BIN)/python -m docs.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-run: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.has-%: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
