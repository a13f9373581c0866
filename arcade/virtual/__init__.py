"""The virtual cabinet: models of the chips, and a page that shows them.

The models never import the drivers, since a shared table would hide its own mistake.
"""

from arcade.virtual.without_fcntl import make_smbus2_importable

make_smbus2_importable()
