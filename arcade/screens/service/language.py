"""The choice of language."""

from arcade.api.frame import Row
from arcade.screens.service.menu import Item
from arcade.services.preferences import Languages
from arcade.text.language import languages, phrase, say


def items(service: Languages) -> list[Item]:
    """Choosing it steps to the next language, so the same press leads out of one that cannot be read."""
    codes = languages()
    following = dict(zip(codes, codes[1:] + codes[:1], strict=True)).get(service.current.code, codes[0])
    # Translators: the name of your own language, in that language.
    name = say("English")
    rows = [Row(say("Language"), role="title"), Row(name, "yellow", role="text")]
    return [Item(rows, phrase("set"), lambda parent: service.choose(following))]
