"""Runs the engine on a cabinet, or on a recording."""
