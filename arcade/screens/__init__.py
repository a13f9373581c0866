"""The scenes between games: the menu, the lists and the game-over screen."""
