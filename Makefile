PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip -qq --disable-pip-version-check
INSTALL := $(PIP) install
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--custom-compile-command "make lock"

# Many tests start a process, and without bytecode each would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run setup doctor demo standin lint test snapshots lock
.SILENT:

help:
	echo "make run    connect to Discord; the first time, it asks for a token"
	echo "make setup  change the token, or set the application up again"
	echo "make doctor   check the installation, and say how to mend it"
	echo "make demo   play in a browser, with no token"
	echo "make standin   serve a stand-in for Discord, to try the set-up against"
	echo "make test   lint, check types and imports, and run the tests"
	echo "make snapshots   write the screens' words into the tests again (TESTS=FILES for only those)"
	echo "make lock   pin the dependencies again (LOCK_FLAGS=--upgrade for newer ones)"

run setup doctor: .venv/.run
	$(BIN)/president $@

demo: .venv/.demo
	$(BIN)/president demo

standin: .venv/.dev
	$(BIN)/python -m tests.standin

lint: .venv/.dev
	$(BIN)/ruff check --quiet
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

test: lint
	$(BIN)/pytest -q -n 3 --dist worksteal

# Each test file goes to one worker, since it has one file of snapshots.
snapshots: .venv/.dev
	$(BIN)/pytest -q --snapshot-update $(or $(TESTS),-n 3 --dist loadfile $$(grep -rlw snapshot tests --include='test_*.py'))

# The runtime lock is cut from the full one, so the image runs the versions that were tested.
lock: | $(BIN)/pip
	$(PIP) install uv
	$(COMPILE) --extra dev --output-file requirements-dev.lock $(LOCK_FLAGS)
	$(COMPILE) --constraint requirements-dev.lock --no-annotate --output-file requirements.lock
	.ci/check-platforms

# Named for pip, which arrives last, so that a half-made environment is made again.
$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("President needs Python 3.11 or later. Name one with PYTHON=, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements.lock | $(BIN)/pip
	echo "Installing the bot into .venv ..."
	$(INSTALL) --constraint requirements.lock --editable .
	touch $@

.venv/.demo: pyproject.toml requirements-dev.lock | $(BIN)/pip
	echo "Installing the bot and its demo into .venv ..."
	$(INSTALL) --constraint requirements-dev.lock --editable ".[demo]"
	touch .venv/.run $@

.venv/.dev: pyproject.toml requirements-dev.lock | $(BIN)/pip
	echo "Installing the bot and its development tools into .venv ..."
	$(INSTALL) --constraint requirements-dev.lock --editable ".[dev]"
	touch .venv/.run .venv/.demo $@
