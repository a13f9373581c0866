"""Tools for whoever wires a cabinet: the wiring sheet, the doctor and the set-up."""
