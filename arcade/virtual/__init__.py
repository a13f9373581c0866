"""The virtual cabinet: models of the chips, and a page that shows them.

The models never import the drivers, since a shared table would hide its own mistake.
"""
