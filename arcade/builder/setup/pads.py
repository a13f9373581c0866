"""Watches USB encoders and gamepads during the set-up. Keyboards are left alone: one is being typed on."""

from contextlib import suppress

from arcade.builder.computer import Computer
from arcade.config.parts import Key
from arcade.drivers.evdev import InputDevice, Node, nodes
from arcade.kit.interview import Console


class Pads:
    def __init__(self, computer: Computer) -> None:
        self._computer = computer
        self._devices: dict[Node, InputDevice] = {}
        self._down: set[Key] = set()

    def open(self, console: Console) -> None:
        for node in nodes(self._computer.root):
            buttons = [name for name in node.buttons if not name.startswith("KEY_")]
            if buttons and node.buttons.isdisjoint({"KEY_A", "BTN_LEFT"}):
                try:
                    self._devices[node] = self._computer.open_usb(node, buttons)
                    console.say(f"The buttons of {node.name} count too.")
                except OSError as error:
                    console.say(f"  {node.name} cannot be watched ({error.strerror}): join the input group.")
        self.pressed()  # a gamepad's trigger rests at one end of its axis

    def pressed(self) -> Key | None:
        """A button that has gone down since the last call."""
        was, self._down = self._down, set()
        for node, device in self._devices.items():
            with suppress(OSError):  # it was unplugged
                self._down |= {Key(name, self._which(node)) for name, is_down in device.state() if is_down}
        return min(self._down - was, default=None)

    def close(self) -> None:
        for device in self._devices.values():
            device.close()

    def _which(self, node: Node) -> str:
        """Two encoders of one make differ only by their sockets."""
        if len(self._devices) == 1:
            return ""
        return node.port if [other.name for other in self._devices].count(node.name) > 1 else node.name
