"""A game's mistakes, told as a beginner needs them."""
