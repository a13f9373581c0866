PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.DEFAULT_GOAL := help
.PHONY: help run test test-quick lint keys pictures clean

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 16

run: $(VENV)/run.ok ## Play: in a browser, or on a Pi's pins (ARGS goes to `arcade run`)
	$(BIN)/arcade run $(ARGS)

test: lint ## Lint, and run every test but the system test
	$(BIN)/pytest -n auto -rs $(ARGS)

test-quick: $(VENV)/dev.ok ## Run the everyday tests, which are on virtual time
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

lint: $(VENV)/dev.ok lint-js ## Check style, types and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

keys: $(VENV)/dev.ok ## Write the manual's list of keys from the code
	$(BIN)/python docs/keys.py

pictures: $(VENV)/dev.ok ## Make the manual's pictures from the virtual cabinet
	$(BIN)/python docs/pictures.py
	$(BIN)/python docs/pictures/hdmi.py
	PYTHONPATH=. $(BIN)/python docs/scoreboard_pictures.py
	$(BIN)/arcade wiring --svg --config examples/configs/full.toml > docs/pictures/wiring.svg

clean: ## Remove the venv and all that was built
	rm -rf $(VENV) node_modules build *.egg-info

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# With pytest, for those who write a game.
$(VENV)/run.ok: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable . pytest
	touch $@

# The two players are built from source, so without ALSA's headers their tests skip.
ALSA := $(wildcard /usr/include/alsa/asoundlib.h)
$(VENV)/dev.ok: setup.cfg $(ALSA) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]' $(if $(ALSA),pyalsaaudio simpleaudio)
	touch $@

-include tests/rules.mk translations/rules.mk firmware/rules.mk deploy/rules.mk benchmarks/rules.mk
