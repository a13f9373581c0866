"""Seven-segment digits."""
