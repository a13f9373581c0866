"""Turns Raspberry Pi OS Lite into the arcade's card image: `make image`. It needs only the standard library."""
