"""An OLED screen."""
