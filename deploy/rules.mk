.PHONY: install uninstall test-system

install: ## Make this Pi boot into the arcade, or upgrade it (needs sudo)
	@bash deploy/install.sh

uninstall: ## Remove the service, and keep the scores and the config (needs sudo)
	@bash deploy/uninstall.sh

# The installer runs in a chroot, which takes root.
SUITE ?= bookworm
test-system: $(VENV)/dev.ok ## Install into a Debian in QEMU, play, and pull the plug (SUITE=trixie)
	$(if $(filter 0,$(shell id -u)),,sudo) env SUITE=$(SUITE) \
		$(BIN)/python -B -m pytest -p no:cacheprovider -xv --durations=0 tests/system/life.py $(ARGS)

# systemd-python is built from source, so without systemd's headers its tests skip.
ifneq ($(wildcard /usr/include/systemd/sd-daemon.h),)
test: $(VENV)/systemd.ok
$(VENV)/systemd.ok: | $(VENV)/dev.ok
	$(BIN)/pip install --quiet systemd-python
	touch $@
endif
