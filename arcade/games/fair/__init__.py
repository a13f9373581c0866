"""The fairground machines, which a config fits to a builder's own switches. Each is imported once it is on.

They share `sensors`, which tells strikes from rattles, `turns`, and `show`, which has the result.
"""
