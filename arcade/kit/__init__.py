"""The plain values in which a part describes its wiring, its probe and its questions."""
