PYTHON ?= python3
BIN := .venv/bin
ATTNBOOK_LAB_MODEL ?= download
# Each command installs only what it needs, at the lock's versions.
READY := .venv/ready
PRINTING := .venv/ready-pdf
CHECKS := .venv/ready-check
DEVELOPMENT := .venv/ready-dev
REFERENCE := .venv/reference-ready

export NO_MKDOCS_2_WARNING := 1

.PHONY: help site serve figures slides pdf check accept test test-fast test-models test-install lint format
.PHONY: pictures measurements model numbers bench lock clean

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

site: $(READY) ## Build both languages into site/, downloading the labs' models once
	@$(BIN)/attnbook build --out site --lab-model $(ATTNBOOK_LAB_MODEL)

serve: $(READY) ## Preview on localhost, reloading on every edit
	@$(BIN)/attnbook serve

figures: $(READY) ## Write every figure as SVG, PNG and PDF into build/figures/
	@$(BIN)/attnbook figures --out build/figures

slides: $(READY) ## Write each chapter as a PowerPoint deck into build/slides/
	@$(BIN)/attnbook slides --out build/slides

pdf: $(PRINTING) ## Print the book and its worksheet into build/pdf/, and add them and the decks to site/ (needs Chromium)
	@$(BIN)/attnbook pdf --out build/pdf --site site

check: $(CHECKS) ## Run the doc-tests alone: numbers, claims, samples, links, terms, parity
	@$(BIN)/pytest docs tests/book -q --tb=no -rN

accept: $(READY) ## Record that both languages say the same (PAGE=basics for one page)
	@$(BIN)/attnbook accept $(PAGE)

# Files keep the order of tests/conftest.py, the slow ones first.
PYTEST = $(BIN)/pytest -q -rsfE -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

test: $(DEVELOPMENT) ## Run the whole suite, with no model download
	$(PYTEST)

test-fast: $(DEVELOPMENT) ## Run the tests that need no browser and no build, in about a minute
	$(PYTEST) -m 'not slow and not models and not install'

test-models: $(REFERENCE) ## Check the recorded measurements against real models and fresh training
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(PYTEST) -m models tests

test-install: $(DEVELOPMENT) ## Install the wheel in a clean environment and use it
	PATH="$(abspath $(BIN)):$$PATH" $(PYTEST) -m install tests

lint: $(DEVELOPMENT) node_modules ## Run ruff, mypy, import-linter and Biome (needs Node)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

format: $(DEVELOPMENT) node_modules ## Format the Python, JavaScript and CSS
	$(BIN)/ruff format
	npm run --silent format

pictures: $(DEVELOPMENT) ## Accept what the figures now show (FIGURE=hull for one), to review as a diff
	@PYTHONPATH=tests $(BIN)/python -m pictures.snapshot $(FIGURE)

measurements: $(REFERENCE) .venv/ready-measure ## Retrain the small models and rerun the real ones
	@$(BIN)/attnbook measure

model: $(REFERENCE) ## Train Pochi again, for hours; or with PAIRS=file, your own into build/model/
ifdef PAIRS
	@$(BIN)/attnbook train --pairs "$(PAIRS)"
else
	@$(BIN)/attnbook train --out src/attnbook/models/pochi/weights
	@$(BIN)/attnbook measure pochi
endif

numbers: $(READY) ## Rewrite the prose's numbers after new measurements, to review as a diff
	@$(BIN)/attnbook rewrite-numbers

bench: $(REFERENCE) ## Time each interface beside its baseline (ONLY="builds pages" for some)
	@$(BIN)/python -m benchmarks $(ONLY)

lock: $(BIN)/uv ## Bring requirements.lock in line with pyproject.toml
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml -o requirements.lock

clean: $(READY) ## Remove what attnbook built, and the cache; your own files stay
	@$(BIN)/attnbook clean

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("attnbook needs Python 3.11 or later: name one, as in make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv==0.14.0

# Compiled now, as a build takes much longer without bytecode.
INSTALL = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -c requirements.lock

$(READY): requirements.lock pyproject.toml | $(BIN)/uv
	$(INSTALL) -e .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/ready-%: $(READY)
	$(INSTALL) -e ".[$*]"
	@touch $@

# Only to compare against. UV_TORCH_BACKEND=cpu, or else pip's settings, can choose a CPU build.
$(REFERENCE): $(DEVELOPMENT)
	$(if $(UV_TORCH_BACKEND),$(INSTALL),$(BIN)/python -m pip install --quiet -c requirements.lock) \
		torch==2.13.0 transformers==5.27.1
	@touch $@

node_modules: package-lock.json
	npm ci --silent
	@touch $@
