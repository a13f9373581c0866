"""The pages: the scoreboard, the settings and the virtual cabinet. It is imported only when one is on."""
