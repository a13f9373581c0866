"""Turns Raspberry Pi OS Lite into our card image: `make image`. It needs only the standard library."""
