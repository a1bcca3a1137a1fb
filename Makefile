PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
NB ?= $(wildcard book/*.ipynb)
# Kernels start as `python`, so the environment must come first on the path.
export PATH := $(CURDIR)/$(BIN):$(PATH)

# Without npm the site is built all the same, and the build says what it left out.
WEB := $(if $(shell command -v npm),node_modules/.installed)
PORT ?= 8000

.PHONY: book serve test test-site test-notebooks test-code lint lab notebook

book: $(READY) $(WEB)
	rm -rf _build
	$(BIN)/jupyter-book build . --warningiserror --keep-going --quiet
	@echo "The book is built. Open $(CURDIR)/_build/html/index.html, or run: make serve"

serve: book
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

# The four parts run two at a time, each on one core.
test: $(READY)
	OPENBLAS_NUM_THREADS=1 $(MAKE) --no-print-directory -j2 test-site test-notebooks test-code lint

test-site: book
	$(BIN)/pytest -q tests/site

test-notebooks: $(READY)
	$(BIN)/pytest -q book tests/book

test-code: $(READY)
	$(BIN)/pytest -q ols_lib tests --ignore=tests/site --ignore=tests/book

lint: $(READY) $(WEB)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(if $(WEB),npm run --silent lint,@echo "Without npm the site's scripts are not checked.")

lab: $(READY)
	$(BIN)/jupyter lab book/intro.ipynb

# Re-execute and save: make notebook NB=book/04-normal-equation.ipynb
notebook: $(READY)
	$(BIN)/jupyter nbconvert --to notebook --execute --inplace $(NB) \
		--ExecutePreprocessor.record_timing=False \
		--Exporter.preprocessors=nbconvert.preprocessors.CoalesceStreamsPreprocessor

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

node_modules/.installed: package-lock.json web/requirements.txt | $(READY)
	npm ci --silent
	$(BIN)/python -m pip download --quiet -r web/requirements.txt --dest node_modules/.wheels \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --only-binary :all: --no-deps
	touch $@
