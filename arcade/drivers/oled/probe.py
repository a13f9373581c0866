"""Some panels refuse every read, but all take an empty list of commands."""

from arcade.kit.probe import Probe

PROBE = Probe(addresses=(0x3C, 0x3D), knock=lambda bus, address: bus.write_i2c_block_data(address, 0, []))
