"""What a pinball table is, and how its file is read. The game and the virtual page both build on it."""
