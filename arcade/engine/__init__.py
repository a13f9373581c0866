"""Turns stamped edges into events, and runs scenes on them. It has no clock, thread or I/O."""
