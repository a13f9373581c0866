"""Takes what the owner has saved on the card's boot partition. arcade-card.service runs it at each boot."""
