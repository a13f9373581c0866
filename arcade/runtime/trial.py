"""Whether the arcade would work with a change, judged in this process while its files wait to be put in."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade.authoring.finder import Found
from arcade.config.file import MAX_BYTES, parse_config, placed_in
from arcade.config.keys import Config
from arcade.names import Problem, Problems, UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.starting import unpressable_code, unstartable
from arcade.sounds import files as sound_files
from arcade.sounds.clip import Clip, collecting, is_file_name
from arcade.text.files import composed, read_text

Staged = Mapping[
    Path, Path
]  # where each file of a change waits, by its place. One that is to go is not there
Find = Callable[[Config], Found]


class Checked(NamedTuple):
    config: Config
    catalogue: Catalogue


def check(path: Path, find: Find, staged: Staged, is_new: bool = False) -> Checked:
    """Raises a UserError if it would not start, or would be the worse for the change."""
    checked, flaws = _load(path, find, staged, is_new)
    if flaws and staged:
        with suppress(UserError):
            flaws = [problem for problem in flaws if problem not in _load(path, find, {}, is_new)[1]]
        if flaws:
            raise UserError(flaws)
    return checked


def _load(path: Path, find: Find, staged: Staged, is_new: bool) -> tuple[Checked, list[Problem]]:
    """It also gives what is wrong but would not stop the arcade, such as a sound that is missing."""
    problems, source = Problems(), staged.get(path, path)
    try:
        config = parse_config(read_text(source, MAX_BYTES) if source.exists() else "", path.parent)
    except UserError as error:
        problems += (each._replace(file=str(path)) for each in error.problems)
        if not (config := error.rest):
            raise UserError(problems) from None
    config.path = path
    try:
        with problems.gathering(), collecting() as clips:  # the games' tables are checked even so
            catalogue = Catalogue(config, found=find(config), staged=staged)
    except Exception as error:  # an added game's reader of files may raise anything
        raise UserError(f"a game failed as it read its settings: {error!r:.200}") from error
    problems.settle(None)
    only_if_new = [*_sound_problems(config, clips, staged), *unpressable_code(config)] if is_new else []
    flaws = placed_in(config, [*only_if_new, *unstartable(config, catalogue)])
    return Checked(config, catalogue), [each._replace(line=None) for each in flaws]


def _sound_problems(config: Config, clips: Iterable[Clip], staged: Staged) -> list[Problem]:
    """Only new files are decoded, since that takes seconds."""
    fresh = [
        Clip(new.name, (), new.parent) for new in staged.values() if is_file_name(new.name) and new.exists()
    ]
    problems = sound_files.problems(None, fresh)
    folder = config.audio.sound_folder(config.path) if config.audio else None
    if folder and not (folder.is_dir() or any(place.parent == folder for place in staged)):
        problems.append(Problem(f"audio.folder: {folder} is not a folder", key="audio.folder"))
    homes = {
        new.parent: place.parent for place, new in staged.items()
    }  # a new table's sounds are not with it
    for name, beside in {clip.name: clip.beside for clip in clips if clip.beside}.items():
        places = [place / name for place in (folder, homes.get(beside, beside)) if place]
        if not any(_will_be_there(place, staged) for place in places):
            problems.append(Problem("this sound is missing", "add it first", file=name, entry=name))
    return problems


def _will_be_there(wanted: Path, staged: Staged) -> bool:
    places = [*sound_files.sound_files(wanted.parent), *staged]
    alike = (place for place in places if composed(str(place)).lower() == composed(str(wanted)).lower())
    return any(staged.get(place, place).exists() for place in alike)
