"""Tunes as lists of notes, shared by the speaker and the buzzer, and their synthesis."""
