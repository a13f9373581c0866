"""The cabinet's own tunes."""

from arcade.sounds.notes import tune

# Each colour's pitch in Hz, as Simon Inns measured it on the Simon of 1978.
PITCH = {"green": 415, "red": 310, "yellow": 252, "blue": 209}

MOVE = tune("A5:25")
CHOOSE = tune("E5:50 A5:70")
BACK = tune("A5:40 E5:60")
START = tune("C5:120 E5:120 G5:120 C6:200 -:60 G5:120 C6:360")
ALERT = tune("G5:80 -:60 G5:80")
WIN = tune("E5:90 G5:90 C6:240")
LOSE = tune("E4:160 D#4:160 D4:160 C#4:400")
FOUL = tune("A2:200")
VICTORY = tune("G4:130 C5:130 E5:130 G5:260 E5:130 G5:260 -:40 A5:130 B5:130 C6:520")
LAUNCH = tune("C4:40 G4:40 C5:40 G5:40 C6:90")
DRAIN = tune("G4:130 E4:130 C4:130 G3:360")
STRIKE = tune("E6:30 B6:50")
SPENT = tune("E6:40 G6:40 B6:40 E7:120")
DUD = tune("E3:50")
MULTIPLIER = tune("C5:50 E5:50 G5:50 C6:50 E5:50 G5:50 C6:50 E6:50 G6:200")
RECORD = tune("G5:70 -:20 G5:70 -:20 G5:70 -:20 C6:220 G5:90 C6:90 E6:360")
SAVED = tune("G4:90 E4:90 G4:90 C5:90 G5:220")
WARNING = tune("A3:120 -:50 A3:120")
TILT = tune("A2:250 G2:250 F2:600")
