"""The speaker."""
