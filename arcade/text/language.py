"""The words that players see, in the cabinet's language."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def say(text: str, /, **values: object) -> str:
    """Translates `text`, and then fills it in: `say("Round {n}", n=3)`."""
    translated = _catalogue.gettext(text) if text else text
    return translated.format(**values) if values else translated


def say_n(one: str, many: str, n: int, /, **values: object) -> str:
    """The same, in the form that suits the number: `say_n("{n} ball", "{n} balls", 3)`."""
    return _catalogue.ngettext(one, many, n).format(n=n, **values)


def phrase(text: str) -> str:
    """Marks a constant for the catalogues. Pass it to `say` when it is shown."""
    return text
