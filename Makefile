# Each target installs what it needs: Python packages into .venv, and programs from Debian.

PYTHON ?= python3
BIN := .venv/bin
LOCK := tests/requirements.lock
JS := tests/js/node_modules/.bin
PAGE := boardd/web/page
PROGRAMS := alsa-utils chromium-headless-shell dbus-daemon espeak-ng gcc git libc6-dev libfaketime libsox-fmt-mp3 \
	libusb-1.0-0 mosquitto shellcheck sox systemd
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
# Debian keeps mosquitto and debootstrap where only root looks.
export PATH := $(PATH):/usr/sbin:/sbin
# An installed daemon has bytecode. Without it, each one that a test starts compiles the source.
unexport PYTHONDONTWRITEBYTECODE

apt = $(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive \
	apt-get install -y -qq --no-install-recommends $(1)
need = dpkg -s $(1) > /dev/null 2>&1 || { $(call apt,$(1)); }

.PHONY: demo test test-slow test-bad-blocks test-faults test-competition test-soak test-home-assistant test-service test-kernel test-kiosk test-power-cuts test-arm lint bench reference screenshots pictures lock programs

demo: .venv/runs
	@$(BIN)/boardd demo $(ARGS)

test: .venv/tests programs
	$(BIN)/pytest -n 5 --dist worksteal -m "not slow" $(ARGS)

test-slow: .venv/tests programs
	$(BIN)/pytest -n 4 --dist worksteal -m slow $(ARGS)

test-bad-blocks: .venv/tests programs
	$(BIN)/python -m tests.faults.bad_blocks

test-faults: .venv/tests programs
	$(BIN)/python -m tests.faults $(ARGS)

test-competition: .venv/tests programs
	$(BIN)/python -m tests.faults.competition $(ARGS)

test-soak: .venv/tests programs
	$(BIN)/python -m tests.faults.soak $(ARGS)

# Home Assistant needs Python 3.14. uv fetches one, unless HA_PYTHON names yours.
test-home-assistant: .venv/tests programs
	$(PIP) uv
	$(BIN)/uv venv --quiet --allow-existing --python $(or $(HA_PYTHON),3.14) .venv/home-assistant
	$(BIN)/uv pip install --quiet --python .venv/home-assistant homeassistant==2026.12.4 \
		paho-mqtt==2.1.0 aiohasupervisor
	.venv/home-assistant/bin/python -m tests.outside.home_assistant $(abspath $(BIN)/boardd)

test-service:
	@{ command -v debootstrap && command -v systemd-nspawn; } > /dev/null \
		|| { $(call apt,debootstrap systemd-container); }
	$(SUDO) tests/outside/service.sh $(ARGS)

# These four build Debian systems, which takes root. SUITE=bookworm chooses another release.
AS_ROOT := $(SUDO) env PATH="$(PATH)" PYTHONDONTWRITEBYTECODE=1 SUITE=$(or $(SUITE),trixie)

test-kernel: .venv/tests
	@$(call need,mmdebstrap e2fsprogs git qemu-system-x86)
	$(AS_ROOT) $(BIN)/python -m tests.outside.kernel $(ARGS)

test-kiosk: .venv/tests
	@$(call need,mmdebstrap e2fsprogs git qemu-system-x86 zbar-tools)
	$(AS_ROOT) $(BIN)/python -m tests.outside.kernel.kiosk

test-power-cuts: .venv/tests programs
	@$(call need,mmdebstrap e2fsprogs git nbdkit qemu-system-x86)
	$(AS_ROOT) $(BIN)/python -m tests.outside.power $(ARGS)

test-arm: .venv/tests programs
	@$(call need,mmdebstrap arch-test qemu-user-static gcc-arm-linux-gnueabihf libc6-dev-armhf-cross)
	$(AS_ROOT) unshare --mount $(BIN)/pytest -v -p no:cacheprovider tests/outside/arm.py $(ARGS)

lint: .venv/tests $(JS) programs
	shellcheck .ci/run systemd/*.sh tests/outside/*.sh
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS)/eslint --config tests/js/eslint.config.js $(PAGE)
	$(JS)/stylelint --config tests/js/stylelint.config.js '$(PAGE)/**/*.css'
	$(JS)/prettier --print-width 100 --check $(PAGE) '!**/vendor/**'

bench: .venv/tests programs
	$(BIN)/python -m tests.bench $(ARGS)

reference: .venv/runs
	$(BIN)/boardd schema --markdown > docs/reference.md
	$(BIN)/boardd schema --asyncapi > docs/asyncapi.json

screenshots: .venv/tests programs
	mkdir -p build/screenshots
	$(BIN)/python -m tests.page.screenshots build/screenshots $(ARGS)

pictures: .venv/tests programs
	@$(call need,pngquant)
	$(BIN)/python -m tests.page.pictures docs/pictures
	pngquant --force --nofs --strip --ext .png 64 docs/pictures/*.png

lock: .venv/runs
	$(PIP) uv
	$(BIN)/uv pip compile --quiet --upgrade --extra dev --python-platform linux \
		--python-version 3.11 --no-header --no-annotate --output-file $(LOCK) pyproject.toml

programs:
	@$(call need,$(PROGRAMS))

$(JS): tests/js/package-lock.json
	@command -v npm > /dev/null || { $(call apt,nodejs npm); }
	cd tests/js && npm ci --silent
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import ensurepip' 2> /dev/null || { $(call apt,python3-venv); }
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml setup.py $(LOCK) | $(BIN)/pip
	$(PIP) --constraint $(LOCK) --editable .
	@touch $@

.venv/tests: .venv/runs
	$(PIP) --requirement $(LOCK)
	@touch $@
