"""Korean in Latin letters, for a screen with no Hangul.

It is the Revised Romanization, without the changes of sound where two consonants meet.
"""

import re

FIRST = ("g", "kk", "n", "d", "tt", "r", "m", "b", "pp", "s", "ss", "", "j", "jj", "ch", "k", "t", "p", "h")
VOWELS = "a ae ya yae eo e yeo ye o wa wae oe yo u wo we wi yu eu ui i"
# A last consonant as it ends a syllable, and as it runs on into a vowel.
LAST = "/ k/g k/kk k/ks n/n n/nj n/n t/d l/r k/lg m/lm l/lb l/ls l/lt p/lp l/r m/m p/b p/ps t/s t/ss ng/ng"
LAST += " t/j t/ch k/k t/t p/p t/"
SYLLABLE = re.compile(".(?=([아-잏])?)")  # with the next, if that begins with its vowel


def romanised(text: str) -> str:
    return re.sub("[가-힣]+", lambda word: SYLLABLE.sub(_syllable, word[0]).replace("lr", "ll"), text)


def _syllable(match: re.Match[str]) -> str:
    rest, last = divmod(ord(match[0]) - ord("가"), 28)
    first, vowel = divmod(rest, 21)
    return FIRST[first] + VOWELS.split()[vowel] + LAST.split()[last].split("/")[bool(match[1])]
