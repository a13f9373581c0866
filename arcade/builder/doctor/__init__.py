"""Checks a cabinet, and gives a cure for each fault. It drives no output, and writes no file."""
