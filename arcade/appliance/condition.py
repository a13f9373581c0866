"""How the service is, as values: the daemon writes them beside its status line, and the doctor reads them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FILE_NAME = "condition.json"  # in the unit's runtime directory, which is in memory and goes when it stops
FORMAT = 1


class Condition(NamedTuple):
    obstacle: str = ""  # to starting
    faults: tuple[str, ...] = ()  # the parts that do not work

    def write(self, folder: Path) -> None:
        with suppress(OSError):  # no reason to end a game
            (new := folder / f"{FILE_NAME}.new").write_text(json.dumps({"format": FORMAT, **self._asdict()}))
            new.chmod(0o644)  # as public as the status line
            new.replace(folder / FILE_NAME)

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """A service that has said nothing has no complaint."""
        said = json.loads(text or "{}")
        return cls(said.get("obstacle", ""), tuple(said.get("faults", ())))
