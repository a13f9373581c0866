"""A Raspberry Pi arcade."""
