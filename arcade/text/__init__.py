"""Letters: the font, and the text files that users hand us."""
