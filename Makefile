PYTHON ?= python3
VENV ?= .venv
TRAIN_VENV ?= .venv-train
PACKAGES := app datasets firmware models scoring vision

.PHONY: run test lint types bench train test-training

## Serve the page. Pass options like this: make run ARGS="--port 8080"
run: $(VENV)/.ready
	$(VENV)/bin/tranque serve $(ARGS)

test: lint types $(VENV)/.browser-ready
	$(VENV)/bin/pytest -n 2 --dist worksteal $(ARGS)

lint: $(VENV)/.test-ready build/types
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	PYTHONPATH=build/types $(VENV)/bin/lint-imports --no-cache

# Without torch, training's types cannot be checked here: test-training does that.
types: $(VENV)/.test-ready build/types
	$(VENV)/bin/mypy --exclude /training/ -p tranque

bench: $(VENV)/.test-ready
	$(VENV)/bin/python -m benchmarks.photo
	$(VENV)/bin/python -m benchmarks.live
	$(VENV)/bin/python -m benchmarks.camera
	$(VENV)/bin/python -m benchmarks.tournament
	$(VENV)/bin/tranque bench

train: $(TRAIN_VENV)/.ready
	$(TRAIN_VENV)/bin/python -m tranque.models.training $(ARGS)

test-training: $(TRAIN_VENV)/.ready build/types
	$(TRAIN_VENV)/bin/mypy --cache-dir build/mypy-training -p tranque.models.training
	$(TRAIN_VENV)/bin/pytest -q --confcutdir tests/training tests/training

# Tools that read the source cannot follow setuptools' package-dir, so they get this layout.
build/types:
	mkdir -p $@/tranque
	for package in $(PACKAGES); do ln -sfn ../../../$$package $@/tranque/$$package; done

$(VENV)/.ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -e .
	touch $@

$(VENV)/.test-ready: $(VENV)/.ready
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -e '.[test]'
	touch $@

# A Chromium that is already there; else Debian's, as root; else Playwright's own.
$(VENV)/.browser-ready: $(VENV)/.test-ready
	$(VENV)/bin/python -m tests.browser.chromium \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium >/dev/null; } \
	  || $(VENV)/bin/playwright install chromium
	touch $@

$(TRAIN_VENV)/.ready: pyproject.toml
	$(PYTHON) -m venv $(TRAIN_VENV)
	$(TRAIN_VENV)/bin/pip install --quiet --disable-pip-version-check -e '.[train]' mypy pytest types-PyYAML
	touch $@
