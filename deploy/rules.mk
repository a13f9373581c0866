.PHONY: install uninstall image test-system test-wifi test-pi

AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)

install: ## Make this Pi boot into the arcade, or upgrade it (needs sudo)
	@bash deploy/install.sh

uninstall: ## Remove the service, and keep the scores and the config (needs sudo)
	@bash deploy/uninstall.sh

IMAGE ?= build/arcade.img
image: ## Make a card image from Raspberry Pi OS Lite: make image BASE=FILE (uses sudo)
	$(if $(BASE),,$(error Name the Raspberry Pi OS Lite image that you downloaded: make image BASE=FILE))
	@mkdir -p build
	@$(AS_ROOT) "$$(command -v $(PYTHON))" -B -m image "$(BASE)" "$(IMAGE)"

# The installer runs in a chroot, which takes root.
STEP_BY_STEP := $(BIN)/python -B -m pytest -p no:cacheprovider -xv --durations=0
SUITE ?= bookworm
STEPS ?= tests/system/life.py $(sort $(wildcard tests/system/steps/*.py)) tests/system/removal.py
test-system: $(VENV)/dev.ok ## Install into a Debian in QEMU, play, and pull the plug (SUITE=trixie)
	$(AS_ROOT) env SUITE=$(SUITE) $(STEP_BY_STEP) $(STEPS) $(ARGS)

test-wifi: $(VENV)/dev.ok ## Join the hotspot and move to a router, with simulated radios in QEMU
	$(AS_ROOT) env SUITE=$(SUITE) $(STEP_BY_STEP) tests/hotspot/radios.py $(ARGS)

test-pi: $(VENV)/dev.ok ## Make card images, and boot and play one on an emulated Pi
	$(AS_ROOT) $(STEP_BY_STEP) tests/pi/first_boot.py tests/pi/thirty_two_bits.py $(ARGS)

# On a Pi, `make run` plays on the pins. The rest of [pi] is built from source, against these headers.
MODEL := /proc/device-tree/model
ifneq ($(shell grep -as 'Raspberry Pi' $(MODEL) | tr -d '\0'),)
PI_HEADERS := $(wildcard /usr/include/alsa/asoundlib.h /usr/include/systemd/sd-daemon.h)
run: $(VENV)/pi.ok
$(VENV)/pi.ok: $(VENV)/run.ok $(PI_HEADERS)
ifeq ($(words $(PI_HEADERS)),2)
	$(BIN)/pip install --quiet --prefer-binary --editable '.[pi]'
else
	$(BIN)/pip install --quiet --prefer-binary gpiod
	@echo 'For sound too: sudo apt install gcc pkg-config python3-dev libasound2-dev libsystemd-dev'
endif
	touch $@
endif

# systemd-python is built from source, so without systemd's headers its tests skip.
ifneq ($(wildcard /usr/include/systemd/sd-daemon.h),)
test: $(VENV)/systemd.ok
$(VENV)/systemd.ok: | $(VENV)/dev.ok
	$(BIN)/pip install --quiet systemd-python
	touch $@
endif
