"""A character display."""
