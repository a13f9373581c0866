"""Rewrites each catalogue to match the source: python -m translations.update [NEW_LANGUAGE...]

Translations are kept, new messages are added empty, and messages that are no longer used are dropped.
"""

import sys
from pathlib import Path

import polib
from babel.messages.plurals import get_plural

from arcade.text.catalogue import MAX_BYTES
from arcade.text.files import read_text
from arcade.text.language import CATALOGUES
from translations.source import Message, messages


def update(path: Path, source: dict[str, Message]) -> list[str]:
    """Returns the messages that have no translation yet."""
    old = polib.pofile(read_text(path, MAX_BYTES) + "\n") if path.exists() else polib.POFile()
    plurals = get_plural(path.stem)
    new = polib.POFile(wrapwidth=110)
    new.header = old.header
    new.metadata = {"Language": path.stem, "Plural-Forms": plurals.plural_forms} | old.metadata
    new.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    known = {(entry.msgid, entry.msgid_plural): entry for entry in old}
    for english, message in source.items():
        forms = dict.fromkeys(range(plurals.num_plurals), "") if message.plural else {}
        blank = polib.POEntry(msgid=english, msgid_plural=message.plural, msgstr_plural=forms)
        entry = known.get((english, message.plural), blank)
        entry.comment = " ".join(message.comments)
        entry.occurrences = [(file, "") for file in message.files[:3]]
        new.append(entry)
    path.write_text(str(new), "utf-8")
    return [entry.msgid for entry in new if not entry.translated()]


if __name__ == "__main__":
    source = messages()
    for path in sorted({*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code}.po" for code in sys.argv[1:])}):
        print(f"{path.name}: {len(update(path, source))} of {len(source)} messages are still to translate")
