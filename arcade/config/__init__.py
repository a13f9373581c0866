"""The config file: its keys, its pins, and reading and writing it."""
