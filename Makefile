PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OTHER_BUILDS := tests/core/test_other_builds.py

.PHONY: run test test-builds test-lowest lint

run: $(VENV)/installed
	@$(BIN)/python tools/qt_libraries.py --desktop
	$(BIN)/hashlife-viewer $(PATTERN)

test: $(VENV)/installed-test
	@$(BIN)/python tools/qt_libraries.py
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder \
		--ignore $(OTHER_BUILDS)

# The engine's tests again, with bounds checks and for a generic processor. Each compiles afresh.
test-builds: $(VENV)/installed-test
	$(BIN)/pytest --numprocesses 2 $(OTHER_BUILDS)

# The tests again, with the lowest version of each dependency that pyproject.toml allows.
test-lowest:
	$(MAKE) test VENV=$(VENV)-lowest PINS='`$$(BIN)/python tools/lowest_versions.py`'

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) tools/make_venv.py $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]' $(PINS)
	@touch $@
