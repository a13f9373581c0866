"""A real Linux kernel with simulated GPIO lines, in QEMU: for the tests and benchmarks that need one."""
