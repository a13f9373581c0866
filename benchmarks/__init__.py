"""Measurements of the arcade beside its peers. `make bench` runs them."""
