PYTHON ?= python3
VENV ?= .venv
TRAIN_VENV ?= .venv-train
# A release to train with, such as torch==2.13.0. By default it is the newest that is supported.
TORCH ?= torch
# More than two cores' worth, as some tests wait for a film that plays in real time.
WORKERS ?= 3
PACKAGES := app datasets firmware models scoring vision
SCRIPTS := app/page tests/page eslint.config.js
# The browser tests look for clipped text in each of these fonts.
BROWSER_PACKAGES := chromium-headless-shell fonts-dejavu-core fonts-roboto-unhinted
LINKS := $(addprefix tranque/,$(PACKAGES))
# The workers fill the cores already, and OpenBLAS's threads spin while they wait for each other.
PYTEST = OPENBLAS_NUM_THREADS=1 $(VENV)/bin/pytest -n $(WORKERS) --dist worksteal

# Python compiles only the modules that are used, and keeps them for the many processes of a test run.
PIP_INSTALL := python -m pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-fast test-page test-python lint types bench pictures train test-training test-arm bundle test-bundle links debian-tools

## Serve the page. Pass options like this: make run ARGS="--port 8080"
run: $(VENV)/.ready $(LINKS)
	$(VENV)/bin/tranque serve $(ARGS)

test: lint types test-page test-python

## The quick loop: no browser, film, picture, torch or server process, and fewer seeded evenings.
test-fast: WORKERS = 2
test-fast: test-page $(VENV)/.test-ready $(LINKS)
	TRANQUE_SEEDS=4 $(PYTEST) -q -m "not slow" --ignore tests/browser $(ARGS)

test-page: node_modules/.ready
	node --import ./tests/page/globals.js --test --test-reporter dot tests/page/*.test.js

# Node.js runs the page's copy of the rules.
test-python: $(VENV)/.browser-ready $(LINKS) node_modules/.ready
	$(PYTEST) $(ARGS)

lint: $(VENV)/.test-ready $(LINKS) node_modules/.ready
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/lint-imports --no-cache
	node_modules/.bin/eslint $(SCRIPTS)
	node_modules/.bin/prettier --check --log-level warn $(SCRIPTS)

# Without torch, training's types cannot be checked here: test-training does that.
types: $(VENV)/.test-ready $(LINKS) node_modules/.ready
	$(VENV)/bin/mypy --exclude /training/ -p tranque -m release.bundle
	mkdir -p build
	$(VENV)/bin/python -m tests.page_schema >build/openapi.json
	node_modules/.bin/openapi-typescript build/openapi.json --default-non-nullable=false -o build/api.d.ts
	node_modules/.bin/tsc

bench: $(VENV)/.test-ready
	$(VENV)/bin/python -m benchmarks.photo
	$(VENV)/bin/python -m benchmarks.live
	$(VENV)/bin/python -m benchmarks.camera
	$(VENV)/bin/python -m benchmarks.tournament
	$(VENV)/bin/python -m benchmarks.club
	$(VENV)/bin/tranque bench

## Takes the guide's and the READMEs' pictures again.
pictures: $(VENV)/.browser-ready $(LINKS)
	$(VENV)/bin/python -m docs.illustrate $(ARGS)

train: $(TRAIN_VENV)/.ready
	$(TRAIN_VENV)/bin/python -m tranque.models.training $(ARGS)

test-training: $(VENV)/.test-ready $(TRAIN_VENV)/.ready $(LINKS)
	$(TRAIN_VENV)/bin/python -m mypy -p tranque.models.training
	OPENBLAS_NUM_THREADS=1 $(TRAIN_VENV)/bin/python -m pytest -q --confcutdir tests/training tests/training

## Reads as a Pi would, under qemu. Needs Debian's qemu-user and micromamba.
test-arm: $(VENV)/.ready $(LINKS)
	$(VENV)/bin/python -m tests.arm

## One ZIP for Windows, in dist/, with Python and every package inside. Needs micromamba.
bundle: $(VENV)/.bundle-ready
	$(VENV)/bin/python -m release.bundle

## Starts that ZIP under Wine, and has it score a photo and follow a video.
test-bundle: $(VENV)/.ready $(LINKS)
	$(VENV)/bin/python -m release.trial

# Without shellcheck, systemd and curl, the tests of the Pi's installer and units, and of the
# manual's requests, skip.
debian-tools:
	apt-get update -qq
	apt-get install -y -qq --no-install-recommends $(BROWSER_PACKAGES) curl shellcheck systemd >/dev/null

# Editors and checkers cannot follow setuptools' package-dir, so they get links.
links: $(LINKS)

$(LINKS):
	ln -sfn ../$(@F) $@

$(VENV)/bin/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.ready: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/$(PIP_INSTALL) -e .
	touch $@

$(VENV)/.test-ready: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/$(PIP_INSTALL) -e '.[test]'
	touch $(VENV)/.ready $@

$(VENV)/.bundle-ready: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/$(PIP_INSTALL) -e '.[bundle]'
	touch $(VENV)/.ready $@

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
	       && apt-get install -y -qq --no-install-recommends $(BROWSER_PACKAGES) >/dev/null; } \
	  || $(VENV)/bin/playwright install chromium
	touch $@

# It sees the other environment's packages, so they are installed, and read by mypy, only once.
SITE := python -c "import sysconfig; print(sysconfig.get_path('purelib'))"
$(TRAIN_VENV)/.ready: pyproject.toml | $(VENV)/.ready
	$(VENV)/bin/python -m venv --without-pip $(TRAIN_VENV)
	$(VENV)/bin/$(SITE) >"$$($(TRAIN_VENV)/bin/$(SITE))/base.pth"
	$(TRAIN_VENV)/bin/$(PIP_INSTALL) -e '.[train]' '$(TORCH)' types-PyYAML
	touch $@
