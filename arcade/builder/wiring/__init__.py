"""The wiring sheet for a config, as text and as a drawing."""
