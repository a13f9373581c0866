"""Drives the flippers' relay low after the daemon has stopped, however it stopped. The unit runs this.

A pin can stay driven after its process dies. The config may have been edited or broken since the start, so
the daemon leaves a note of the pin that it really uses.
"""

import os
from pathlib import Path


def note_relay(factory: str, gpio: int) -> None:
    if note := _note():
        note.write_text(f"{factory} {gpio}\n")


def switch_off() -> None:
    if not ((note := _note()) and note.exists()):
        return
    from arcade.drivers.factory import open_pins

    factory, gpio = note.read_text().split()
    pin = open_pins(factory).factory.pin(int(gpio))
    pin.output_with_state(False)
    pin.input_with_pull("down")  # as it is at power-on, since this process ends too


def _note() -> Path | None:
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder, "flippers") if folder else None


if __name__ == "__main__":
    switch_off()
