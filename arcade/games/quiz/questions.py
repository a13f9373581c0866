"""A question, and the few that the cabinet comes with. They are model-made."""

from typing import NamedTuple

from arcade import phrase, say


class Question(NamedTuple):
    text: str
    answer: str
    wrong: tuple[str, ...]


# The right answer is the first.
_OURS = {
    phrase("Which planet is nearest to the Sun?"): (
        phrase("Mercury"),
        phrase("Venus"),
        phrase("Mars"),
        phrase("Jupiter"),
    ),
    phrase("Which is the largest planet?"): (
        phrase("Jupiter"),
        phrase("Saturn"),
        phrase("Neptune"),
        phrase("Venus"),
    ),
    phrase("How many legs has a spider?"): ("8", "6", "10", "12"),
    phrase("How many legs has an insect?"): ("6", "4", "8", "10"),
    phrase("What is 7 times 8?"): ("56", "54", "48", "64"),
    phrase("How many sides has a hexagon?"): ("6", "5", "7", "8"),
    phrase("How many seconds are in an hour?"): ("3600", "600", "360", "6000"),
    phrase("How many bits are in a byte?"): ("8", "4", "10", "16"),
    phrase("What is binary 101 in decimal?"): ("5", "3", "6", "7"),
    phrase("How many days has a leap year?"): ("366", "364", "365", "360"),
    phrase("How many degrees has a right angle?"): ("90", "45", "100", "180"),
    phrase("Which is a prime number?"): ("13", "9", "15", "21"),
    phrase("Which is the largest ocean?"): (
        phrase("Pacific"),
        phrase("Atlantic"),
        phrase("Indian Ocean"),
        phrase("Arctic Ocean"),
    ),
    phrase("Which of these is a mammal?"): (
        phrase("Whale"),
        phrase("Shark"),
        phrase("Penguin"),
        phrase("Frog"),
    ),
    phrase("Which of these birds cannot fly?"): (
        phrase("Penguin"),
        phrase("Owl"),
        phrase("Swan"),
        phrase("Eagle"),
    ),
    phrase("Which gas is most of the air?"): (
        phrase("Nitrogen"),
        phrase("Oxygen"),
        phrase("Helium"),
        phrase("Hydrogen"),
    ),
    phrase("Which metal does a magnet pull?"): (
        phrase("Iron"),
        phrase("Copper"),
        phrase("Gold"),
        phrase("Silver"),
    ),
    phrase("Which of these conducts electricity?"): (
        phrase("Copper"),
        phrase("Glass"),
        phrase("Rubber"),
        phrase("Paper"),
    ),
    phrase("What is the unit of resistance?"): (
        phrase("Ohm"),
        phrase("Volt"),
        phrase("Watt"),
        phrase("Ampere"),
    ),
    phrase("Which organ pumps the blood?"): (
        phrase("Heart"),
        phrase("Liver"),
        phrase("Lung"),
        phrase("Stomach"),
    ),
    phrase("What is the capital of Australia?"): (
        phrase("Canberra"),
        phrase("Sydney"),
        phrase("Melbourne"),
        phrase("Perth"),
    ),
    phrase("On which continent is the Sahara?"): (
        phrase("Africa"),
        phrase("Asia"),
        phrase("Europe"),
        phrase("Australia"),
    ),
    phrase("How many strings has a violin?"): ("4", "3", "5", "6"),
    phrase("How many squares has a chessboard?"): ("64", "49", "81", "100"),
}


def our_questions() -> tuple[Question, ...]:
    """In the cabinet's language. A teacher's own are never translated: they may be a vocabulary test."""
    return tuple(
        Question(say(text), say(answer), tuple(map(say, wrong))) for text, (answer, *wrong) in _OURS.items()
    )
