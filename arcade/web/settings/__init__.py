"""The owner's settings page. It is imported only while the scoreboard is on."""
