"""What a game is written against. `arcade` itself exports the public names."""
