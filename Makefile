PYTHON ?= python3
BIN = .venv/bin
BIN314 = .venv-3.14/bin
INSTALL = -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
SCRIPTS = $(wildcard site_plugins/browser/*.js site_plugins/browser/*/*.js site_plugins/theme/*.js benchmarks/*.js tests/scripts/*.js)
TOOLS = $(wildcard site_plugins/bundle/*.js site_plugins/render/*.js site_plugins/toolchain/*.js)
export NO_MKDOCS_2_WARNING = 1
export DENO_NO_UPDATE_CHECK = 1

.PHONY: serve site check test test-scripts lint chromium test-python314 test-browsers test-pytorch test-windows lint-workflow fuzz bench models

serve: .venv/site-ready
	$(BIN)/mkdocs serve

site: .venv/site-ready
	$(BIN)/mkdocs build --strict

check: lint test-scripts
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/lesson_core tests/site_plugins

test: chromium lint test-scripts
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-scripts: .venv/dev-ready
	$(BIN)/deno test --quiet --no-check --allow-read=tests tests/scripts

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/deno fmt --check $(SCRIPTS) $(TOOLS)
	$(BIN)/deno lint $(SCRIPTS) $(TOOLS)
	$(BIN)/deno check --quiet $(SCRIPTS)
	$(BIN)/python -m harness.check_tools $(TOOLS)

chromium: .venv/dev-ready
	$(BIN)/python -m harness.chromium

test-python314: .venv-3.14/ready
	$(BIN314)/pytest --numprocesses 2 --dist loadfile tests/lesson_core tests/site_plugins tests/builds/test_build.py tests/python314

test-browsers: .venv/dev-ready $(if $(shell command -v geckodriver),,.conda-geckodriver)
	PATH="$$PATH:$(CURDIR)/.conda-geckodriver/bin" $(BIN)/pytest -s tests/engines

.conda-pytorch: PACKAGE = pytorch-cpu=2.10 numpy pytest
test-pytorch: .conda-pytorch
	.conda-pytorch/bin/python -m pytest --noconftest tests/pytorch

test-windows: .venv/dev-ready
	$(BIN)/python -m harness.wine
	$(BIN)/pytest tests/windows

models: .venv/dev-ready .conda-pytorch
	$(BIN)/python -m training.fetch
	.conda-pytorch/bin/python -m training.digits
	.conda-pytorch/bin/python -m training.names
	$(BIN)/python -m training.report

lint-workflow: $(if $(shell command -v actionlint),,.conda-actionlint)
	PATH="$$PATH:$(CURDIR)/.conda-actionlint/bin" actionlint .github/workflows/*.yml site_plugins/starter/pages.yml

fuzz: .venv/dev-ready
	$(BIN)/python -m benchmarks.fuzz $(SECONDS)

bench: chromium .venv-3.14/ready
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12 …")'
	@echo "Creating .venv"
	@$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/site-ready: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing MkDocs and the plugin into .venv (about a minute)"
	@$(BIN)/python $(INSTALL) .
	@touch $@

.venv/dev-ready: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing MkDocs, the plugin and the test tools into .venv (a minute or two)"
	@$(BIN)/python $(INSTALL) '.[dev]'
	@touch $@ .venv/site-ready

.venv-3.14/ready: pyproject.toml constraints.txt
	@python3.14 -c '' 2>/dev/null || $(MAKE) .conda-python PACKAGE=python=3.14
	@echo "Installing the unit tests' tools and pyodide-build into .venv-3.14"
	@PATH="$(CURDIR)/.conda-python/bin:$$PATH" python3.14 -m venv .venv-3.14
	@$(BIN314)/python $(INSTALL) '.[python314]'
	@touch $@

.conda-%:
	@command -v micromamba >/dev/null || { echo "Put $(or $(PACKAGE),$*) on PATH, or install micromamba to have it fetched from conda-forge."; exit 1; }
	@echo "Fetching $(or $(PACKAGE),$*) from conda-forge"
	@micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge $(or $(PACKAGE),$*) || { rm -rf $@; exit 1; }
