"""Learns a cabinet that is already wired, by asking whoever stands in front of it."""
