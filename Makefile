# Each target installs what it needs: Python packages into .venv, and programs from Debian.

PYTHON ?= python3
BIN := .venv/bin
LOCK := tests/requirements.lock
JS := tests/js/node_modules/.bin
PAGE := boardd/web/page
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
# Debian keeps mosquitto and ldconfig where only root looks.
export PATH := $(PATH):/usr/sbin:/sbin

apt = $(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive \
	apt-get install -y -qq --no-install-recommends $(1)

.PHONY: demo test lint bench reference screenshots lock programs

demo: .venv/runs
	@$(BIN)/boardd demo $(ARGS)

test: .venv/tests programs
	$(BIN)/pytest -n 4 $(ARGS)

lint: .venv/tests $(JS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS)/eslint --config tests/js/eslint.config.js $(PAGE)
	$(JS)/prettier --print-width 100 --check $(PAGE) '!**/vendor/**'

bench: .venv/tests programs
	$(BIN)/python -m tests.bench $(ARGS)

reference: .venv/runs
	$(BIN)/boardd schema --markdown > docs/reference.md

screenshots: .venv/tests programs
	mkdir -p build/screenshots
	$(BIN)/python -m tests.page.screenshots build/screenshots $(ARGS)

lock: .venv/runs
	$(PIP) uv
	$(BIN)/uv pip compile --quiet --upgrade --extra dev --python-platform linux \
		--python-version 3.11 --no-header --no-annotate --output-file $(LOCK) pyproject.toml

programs:
	@{ command -v mosquitto && command -v dbus-daemon && command -v git && command -v chromium \
		&& ldconfig -p | grep libusb-1.0; } > /dev/null \
		|| { $(call apt,mosquitto dbus-daemon git chromium libusb-1.0-0); }

$(JS): tests/js/package-lock.json
	@command -v npm > /dev/null || { $(call apt,nodejs npm); }
	cd tests/js && npm ci --silent
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import ensurepip' 2> /dev/null || { $(call apt,python3-venv); }
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml $(LOCK) | $(BIN)/pip
	$(PIP) --constraint $(LOCK) --editable .
	@touch $@

.venv/tests: .venv/runs
	$(PIP) --requirement $(LOCK)
	@touch $@
