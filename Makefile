PYTHON ?= python3
BIN := .venv/bin
export DO_NOT_TRACK := 1

.PHONY: demo test lint scale

demo: .venv/installed
	$(BIN)/dbt build --profiles-dir .
	@$(BIN)/python integration_tests/show_example.py
	$(BIN)/winnow prove --profiles-dir .

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/dbt build --profiles-dir . --quiet --exclude-resource-type test --exclude-resource-type unit_test
	$(BIN)/sqlfluff lint models

scale: .venv/installed
	PYTHONPATH=integration_tests $(BIN)/python -m benchmark.scale

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
