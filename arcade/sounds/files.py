"""Finds the builder's sound files, decodes them, and says what is wrong with them."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from arcade.names import Problem, Problems, UserError
from arcade.sounds import tunes
from arcade.sounds.clip import SUFFIXES, Clip, is_file_name
from arcade.sounds.samples import WIDTH, audioop
from arcade.text.files import composed
from arcade.text.language import say

MAX_MB = 32
MAX_MINUTES = 5
PIECE = 4096  # samples
OF_PHONES = {b"OpusHead": "Opus", b"ftyp": "M4A"}  # by what a file has near its start, whatever it is called


def find(clip: Clip, folder: Path | None) -> Path | None:
    """The clip's file, in any letter case. The folder comes first, so that a builder can replace a game's."""
    names = [clip.name] if clip.beside else [clip.name + suffix for suffix in SUFFIXES]
    for wanted in (place / name for place in (folder, clip.beside) if place for name in names):
        alike = [path for path in sound_files(wanted.parent) if _folded(path.name) == _folded(wanted.name)]
        if alike:
            return wanted if wanted in alike else alike[0]
    if clip.beside:
        places = " or ".join(str(place) for place in (folder, clip.beside) if place)
        raise UserError(f"it is not in {places}", file=clip.name)
    return None


def read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MB * 1_000_000:
            raise UserError(
                f"it is over the limit of {MAX_MB} MB", "shorten it, or save it as Ogg or MP3", file=str(path)
            )
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"it cannot be read: {error.strerror}", file=str(path)) from None


def load_decoder() -> Any:
    """miniaudio would import numpy wherever that is installed. Decoding does not use it, and it is large."""
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    try:
        import miniaudio
    finally:
        if sys.modules.get("numpy") is None:
            sys.modules.pop("numpy", None)
    return miniaudio


def decode(path: Path, rate: int) -> Iterator[bytes]:
    """The file as mono samples of 16 bits, piece by piece. The decoder works without the GIL."""
    data, count = read(path), 0
    is_surround = data[28:35] == b"\1vorbis" and data[39:40] > b"\2"  # the first header counts the channels
    for piece in _by_sox(path, rate) if is_surround else _by_miniaudio(path, data, rate):
        count += len(piece) // WIDTH
        if count > MAX_MINUTES * 60 * rate:
            raise UserError(f"it lasts over {MAX_MINUTES} minutes, and is cut off there", file=str(path))
        yield piece
    if not count:
        raise UserError("it holds no sound", file=str(path))


def _by_miniaudio(path: Path, data: bytes, rate: int) -> Iterator[bytes]:
    miniaudio = load_decoder()
    wide = miniaudio.SampleFormat.SIGNED32  # in 16 bits, it garbles a mix of three or six channels
    try:
        for piece in miniaudio.stream_memory(data, wide, 1, rate, frames_to_read=PIECE):
            yield audioop.lin2lin(piece, piece.itemsize, WIDTH)
    except miniaudio.MiniaudioError:
        if kind := next((kind for mark, kind in OF_PHONES.items() if mark in data[:64]), ""):
            raise UserError(unplayable(kind), file=str(path)) from None
        raise _damaged(path) from None


def _by_sox(path: Path, rate: int) -> Iterator[bytes]:
    """miniaudio makes noise of a 5.1 Ogg."""
    from subprocess import DEVNULL, PIPE, Popen

    command = ["sox", "--no-dither", "-t", "ogg", "-", "-t", "s16", "-c", "1", "-r", str(rate), "-"]
    try:
        with path.open("rb") as file, Popen(command, stdin=file, stdout=PIPE, stderr=DEVNULL) as sox:
            while sox.stdout and (piece := sox.stdout.read(PIECE * WIDTH)):
                yield piece
    except OSError:
        words = "an Ogg of over two channels needs the program sox"
        raise UserError(words, "install that, or save it in stereo", file=str(path)) from None
    if sox.returncode:
        raise _damaged(path)


def _damaged(path: Path) -> UserError:
    words = "it is damaged, or is not WAV, FLAC, Ogg Vorbis or MP3"
    return UserError(words, "save it again as one", file=str(path))


def unplayable(kind: str) -> str:
    return say("The cabinet cannot play {kind}. Save it as WAV, FLAC, Ogg Vorbis or MP3.", kind=kind)


def problems(folder: Path | None, clips: Iterable[Clip] = ()) -> Problems:
    """What is wrong with the folder, with each file in it, and with the files of these clips."""
    found = Problems()
    if folder and not folder.is_dir():
        found.append(Problem(f"audio.folder: {folder} is not a folder", key="audio.folder"))
    paths = sound_files(folder) if folder else []
    for clip in {(clip.name, clip.beside): clip for clip in clips}.values():
        with found.gathering():
            paths += filter(None, [find(clip, folder)])
    for path in dict.fromkeys(paths):
        with found.gathering():
            for _ in decode(path, rate=8000):
                pass
    return found


def unused(folder: Path | None, clips: Iterable[Clip]) -> Iterator[Problem]:
    """A note for each file in the folder that nothing is known to play."""
    from difflib import get_close_matches

    names = {*tunes.names(), *(_folded(clip.name) for clip in clips)}
    taken: dict[str, Path] = {}
    for path in sorted(_files(folder) if folder else [], key=_preference):
        name = _folded(path.stem)
        if _folded(path.name) in names:
            continue
        if not is_file_name(path.name):
            if name in names:
                yield Problem("it is not played", "save it as WAV, FLAC, Ogg or MP3", str(path))
        elif name not in names:
            near = get_close_matches(name, names, n=1)
            yield Problem(
                "no known sound has its name", f"did you mean {near[0]}?" if near else "", str(path)
            )
        elif (first := taken.setdefault(name, path)) != path:
            yield Problem(f"it is not played, since {first.name} is there too", file=str(path))


def _folded(name: str) -> str:
    return composed(name).lower()


def _preference(path: Path) -> int:
    return SUFFIXES.index(path.suffix.lower()) if is_file_name(path.name) else len(SUFFIXES)


def sound_files(folder: Path) -> list[Path]:
    return [path for path in _files(folder) if is_file_name(path.name)]


def _files(folder: Path) -> list[Path]:
    """Without the hidden ones, such as the ._strike.wav that a Mac leaves beside strike.wav."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file())
    except OSError:
        return []
