.PHONY: bench bench-yut

bench: $(VENV)/dev.ok ## Measure timing beside the peers, in QEMU (ARGS names some rows)
	$(BIN)/python -m benchmarks $(ARGS)

bench-yut: $(VENV)/dev.ok ## Measure how well the computer plays Yut
	$(BIN)/python -m benchmarks.yut $(ARGS)
