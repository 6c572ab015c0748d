PYTHON ?= python3
VENV ?= .venv
TRAIN_VENV ?= .venv-train
# More than two cores' worth, as some tests wait for a film that plays in real time.
WORKERS ?= 3
PACKAGES := app datasets firmware models scoring vision
SCRIPTS := app/page tests/page eslint.config.js
LINKS := $(addprefix tranque/,$(PACKAGES))

# Python compiles only the modules that are used, and keeps them for the many processes of a test run.
PIP_INSTALL := pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint types bench train test-training

## Serve the page. Pass options like this: make run ARGS="--port 8080"
run: $(VENV)/.ready $(LINKS)
	$(VENV)/bin/tranque serve $(ARGS)

test: lint types $(VENV)/.browser-ready
	node --import ./tests/page/globals.js --test --test-reporter dot tests/page/*.test.js
	$(VENV)/bin/pytest -n $(WORKERS) --dist worksteal $(ARGS)

lint: $(VENV)/.test-ready $(LINKS) node_modules/.ready
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/lint-imports --no-cache
	node_modules/.bin/eslint $(SCRIPTS)
	node_modules/.bin/prettier --check --log-level warn $(SCRIPTS)

# Without torch, training's types cannot be checked here: test-training does that.
types: $(VENV)/.test-ready $(LINKS) node_modules/.ready
	$(VENV)/bin/mypy --exclude /training/ -p tranque
	mkdir -p build
	$(VENV)/bin/python -m tests.page_schema >build/openapi.json
	node_modules/.bin/openapi-typescript build/openapi.json --default-non-nullable=false -o build/api.d.ts
	node_modules/.bin/tsc

bench: $(VENV)/.test-ready
	$(VENV)/bin/python -m benchmarks.photo
	$(VENV)/bin/python -m benchmarks.live
	$(VENV)/bin/python -m benchmarks.camera
	$(VENV)/bin/python -m benchmarks.tournament
	$(VENV)/bin/tranque bench

train: $(TRAIN_VENV)/.ready
	$(TRAIN_VENV)/bin/python -m tranque.models.training $(ARGS)

test-training: $(TRAIN_VENV)/.ready $(LINKS)
	$(TRAIN_VENV)/bin/mypy --cache-dir build/mypy-training -p tranque.models.training
	$(TRAIN_VENV)/bin/pytest -q --confcutdir tests/training tests/training

# Editors and checkers cannot follow setuptools' package-dir, so they get links.
$(LINKS):
	ln -sfn ../$(@F) $@

$(VENV)/.ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/$(PIP_INSTALL) -e .
	touch $@

$(VENV)/.test-ready: $(VENV)/.ready
	$(VENV)/bin/$(PIP_INSTALL) -e '.[test]'
	touch $@

# Node.js only checks the page. As root, Debian's is installed if there is none.
node_modules/.ready: package-lock.json
	command -v npm >/dev/null \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq npm >/dev/null; } \
	  || { echo "make test needs Node.js 18.19 or later, with npm." >&2; exit 1; }
	npm ci --no-audit --no-fund --ignore-scripts --loglevel error
	touch $@

# A Chromium that is already there; else Debian's, as root; else Playwright's own.
$(VENV)/.browser-ready: $(VENV)/.test-ready
	$(VENV)/bin/python -m tests.browser.chromium \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq \
	       && apt-get install -y -qq --no-install-recommends chromium-headless-shell fonts-dejavu-core >/dev/null; } \
	  || $(VENV)/bin/playwright install chromium
	touch $@

$(TRAIN_VENV)/.ready: pyproject.toml
	$(PYTHON) -m venv $(TRAIN_VENV)
	$(TRAIN_VENV)/bin/$(PIP_INSTALL) -e '.[train]' mypy pytest types-PyYAML
	touch $@
