"""Takes a person out of the store, out of every copy of it, and out of the recordings."""

import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from arcade.storage.database import Database
from arcade.storage.files import put_in_place
from arcade.storage.recorder import recordings_in
from arcade.storage.salvage import salvage


def erase_from_store(path: Path, person: str) -> None:
    """The store itself comes last: until then the name is still listed, and the owner can try again."""
    for copy in list(path.parent.glob(f"{path.name}.*")):
        if copy.is_file() and person.encode() in copy.read_bytes():
            if copy.name.endswith(("-journal", ".new")):
                copy.unlink()
            else:
                _erase_from_copy(copy, person, path.with_name(f"{path.name}.erasing"))
    with closing(Database(path)) as database:
        _erase(database, person)


def erase_from_recordings(folder: Path, person: str) -> None:
    """Each header is overwritten where it lies. The presses stay, since they may be other players' too."""
    for entry in recordings_in(folder) if folder.is_dir() else ():
        with suppress(FileNotFoundError), open(entry, "r+b") as file:  # the oldest may go at any moment
            line = file.readline().rstrip()
            if person.encode() in line:
                file.seek(0)
                file.write(_header_without(line, person).ljust(len(line)))


def _header_without(line: bytes, person: str) -> bytes:
    try:
        header = json.loads(line)
    except ValueError:  # a power cut broke it off, so it records nothing
        return b""
    for colour, seated in list(header.get("people", {}).items()):
        if seated == person:
            del header["people"][colour]
            header.get("names", {}).pop(colour, None)
    return json.dumps(header, separators=(",", ":")).encode()


def _erase_from_copy(copy: Path, person: str, new: Path) -> None:
    """It is made anew from its rows: if it is damaged, the name may be in a page that nothing leads to."""
    new.unlink(missing_ok=True)
    with closing(Database(new)) as database:
        salvage(copy.read_bytes(), database)
        _erase(database, person)
    put_in_place(new, copy)


def _erase(database: Database, person: str) -> None:
    database.remove("person != '' AND person = ?", person)
    changes = {f"person.{person}": "{}"}
    for key, value in database.memory().items():
        if key.startswith("match.") and person in value["people"].values():
            changes[key] = json.dumps(_match_without(value, person))
    database.write((), changes)


def _match_without(match: dict[str, Any], person: str) -> dict[str, Any]:
    people = {colour: other for colour, other in match["people"].items() if other != person}
    scores = {colour: score for colour, score in match["scores"].items() if colour in people}
    trials = [trial for trial in match["trials"] if trial.get("colour") in people]
    return match | {"people": people, "scores": scores, "trials": trials} if people else {}
