"""Takes people out of the store, out of every copy of it, and out of the recordings."""

import json
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from arcade.storage.database import Database
from arcade.storage.files import put_in_place
from arcade.storage.recorder import recordings_in
from arcade.storage.salvage import salvage


def erase_from_store(path: Path, people: Collection[str]) -> None:
    """The store itself comes last: until then the names are still listed, and the owner can try again."""
    for copy in list(path.parent.glob(f"{path.name}.*")):
        if copy.is_file() and _mentions(copy.read_bytes(), people):
            if copy.name.endswith(("-journal", ".new")):
                copy.unlink()
            else:
                _erase_from_copy(copy, people, path.with_name(f"{path.name}.erasing"))
    with closing(Database(path)) as database:
        _erase(database, people)


def erase_from_recordings(folder: Path, people: Collection[str]) -> None:
    """Each header is overwritten where it lies. The presses stay, since they may be other players' too."""
    for entry in recordings_in(folder) if folder.is_dir() else ():
        with suppress(FileNotFoundError), open(entry, "r+b") as file:  # the oldest may go at any moment
            line = file.readline().rstrip()
            if _mentions(line, people):
                file.seek(0)
                file.write(_header_without(line, people).ljust(len(line)))


def _mentions(data: bytes, people: Collection[str]) -> bool:
    return any(person.encode() in data for person in people)


def _header_without(line: bytes, people: Collection[str]) -> bytes:
    try:
        header = json.loads(line)
    except ValueError:  # a power cut broke it off, so it records nothing
        return b""
    for colour, seated in list(header.get("people", {}).items()):
        if seated in people:
            del header["people"][colour]
            header.get("names", {}).pop(colour, None)
    return json.dumps(header, separators=(",", ":")).encode()


def _erase_from_copy(copy: Path, people: Collection[str], new: Path) -> None:
    """It is made anew from its rows: if it is damaged, the name may be in a page that nothing leads to."""
    new.unlink(missing_ok=True)
    with closing(Database(new)) as database:
        salvage(copy.read_bytes(), database)
        _erase(database, people)
    put_in_place(new, copy)


def _erase(database: Database, people: Collection[str]) -> None:
    database.remove("person != '' AND person IN (SELECT value FROM json_each(?))", json.dumps([*people]))
    changes = {f"person.{person}": "{}" for person in people}
    for key, value in database.memory().items():
        if key.startswith("match.") and any(person in people for person in value["people"].values()):
            changes[key] = json.dumps(_match_without(value, people))
    database.write((), changes)


def _match_without(match: dict[str, Any], erased: Collection[str]) -> dict[str, Any]:
    people = {colour: other for colour, other in match["people"].items() if other not in erased}
    scores = {colour: score for colour, score in match["scores"].items() if colour in people}
    trials = [trial for trial in match["trials"] if trial.get("colour") in people]
    return match | {"people": people, "scores": scores, "trials": trials} if people else {}
