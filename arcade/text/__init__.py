"""Letters and words: the font, the languages, and the text files that users hand us."""
