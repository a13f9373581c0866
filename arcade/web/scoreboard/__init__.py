"""The scoreboard: the pages for the TV, the phones and the owner."""
