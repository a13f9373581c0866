"""An Arduino with a TFT screen and a buzzer."""
