PYTHON ?= python3
VENV ?= .venv
PEERS ?= .venv-peers
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint docs bench accuracy confidence

demo: $(VENV)/installed
	$(BIN)/whosehand demo

test: lint
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --num-workers auto
	$(BIN)/lint-imports

docs: $(VENV)/installed
	$(BIN)/python docs/generate.py

bench: $(VENV)/installed-dev $(PEERS)/installed
	$(BIN)/python benchmarks/speed.py $(PEERS)/bin/python $(ONLY)

confidence: $(VENV)/installed
	$(BIN)/python benchmarks/confidence.py $(ONLY)

accuracy: $(VENV)/installed
	$(BIN)/python benchmarks/accuracy.py $(ONLY)

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --no-compile -e ".[dev]"
	touch $@ $(VENV)/installed

$(PEERS)/installed:
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python -m pip install --quiet scikit-learn faststylometry bitig
	touch $@
