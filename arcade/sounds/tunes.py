"""The cabinet's own tunes. A file of the same name in the sound folder replaces each."""

from pathlib import Path

from arcade.sounds.clip import Clip, is_file_name
from arcade.sounds.notes import Tune

# Each colour's pitch in Hz, as Simon Inns measured it on the Simon of 1978.
PITCH = {"green": 415, "red": 310, "yellow": 252, "blue": 209}

MOVE = Clip("move", "A5:25")
CHOOSE = Clip("choose", "E5:50 A5:70")
BACK = Clip("back", "A5:40 E5:60")
START = Clip("start", "C5:120 E5:120 G5:120 C6:200 -:60 G5:120 C6:360")
ALERT = Clip("alert", "G5:80 -:60 G5:80")
WIN = Clip("win", "E5:90 G5:90 C6:240")
LOSE = Clip("lose", "E4:160 D#4:160 D4:160 C#4:400")
FOUL = Clip("foul", "A2:200")
VICTORY = Clip("victory", "G4:130 C5:130 E5:130 G5:260 E5:130 G5:260 -:40 A5:130 B5:130 C6:520")
LAUNCH = Clip("launch", "C4:40 G4:40 C5:40 G5:40 C6:90")
DRAIN = Clip("drain", "G4:130 E4:130 C4:130 G3:360")
STRIKE = Clip("strike", "E6:30 B6:50")
SPENT = Clip("spent", "E6:40 G6:40 B6:40 E7:120")
DUD = Clip("dud", "E3:50")
MULTIPLIER = Clip("multiplier", "C5:50 E5:50 G5:50 C6:50 E5:50 G5:50 C6:50 E6:50 G6:200")
RECORD = Clip("record", "G5:70 -:20 G5:70 -:20 G5:70 -:20 C6:220 G5:90 C6:90 E6:360")
PRIZE = Clip("prize", "C5:90 E5:90 G5:90 C6:90 -:40 G5:90 C6:90 E6:90 G6:180 E6:90 G6:480")
SAVED = Clip("saved", "G4:90 E4:90 G4:90 C5:90 G5:220")
WARNING = Clip("warning", "A3:120 -:50 A3:120")
TILT = Clip("tilt", "A2:250 G2:250 F2:600")
CLATTER = Clip("clatter", "G4:15 -:70 D5:15 -:50 A4:15 -:110 E5:15 -:60 B4:15 -:90 G4:15 -:40 D5:15")
AGAIN = Clip("again", "G5:70 C6:70 E6:70 G6:180")
CAPTURE = Clip("capture", "C6:50 G5:50 E5:50 C5:50 G4:50 C4:160")
STACK = Clip("stack", "C5:70 -:30 C5:70 G5:140")

# Pinball's loop: four bars of broken chords, pitched below the strikes.
MUSIC = Clip(
    "music",
    """A2:200 A3:200 E3:200 A3:200 C4:400 B3:200 A3:200
    F2:200 F3:200 C3:200 F3:200 A3:400 G3:200 F3:200
    C3:200 C4:200 G3:200 C4:200 E4:400 D4:200 C4:200
    G2:200 G3:200 D3:200 G3:200 B3:200 D4:200 B3:200 G3:200""",
)

_BY_NAME = {clip.name: clip for clip in list(globals().values()) if isinstance(clip, Clip)}


def names() -> list[str]:
    return list(_BY_NAME)


def named(word: str, notes: Tune = STRIKE, beside: Path = Path()) -> Clip:
    """What a builder has written: the name of one of these, or a file to play in place of `notes`."""
    if is_file_name(word):
        return Clip(word, notes, beside)
    if word.lower() in _BY_NAME:
        return _BY_NAME[word.lower()]
    from difflib import get_close_matches

    if near := get_close_matches(word.lower()[:80], _BY_NAME, n=1):
        raise ValueError(f"{word!r:.60} is no sound of the cabinet's: did you mean {near[0]}?")
    known = ", ".join(_BY_NAME)
    raise ValueError(f"{word!r:.60} is no sound: use a WAV, FLAC, Ogg or MP3 file, or one of {known}")
