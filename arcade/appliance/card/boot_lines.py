"""Keeps the lines that the fitted parts need in config.txt, in one marked block. Its unit runs this as root.

The daemon's user can write the config, so root never reads it. That user works out the lines, and root takes
them only if each is one of `LINES`, in which nothing but numbers can vary.
"""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from arcade.config.file import SYSTEM_CONFIG
from arcade.kit.header import BOOT_CMDLINE, BOOT_CONFIG
from arcade.kit.overlays import BEGIN, END, overlays_in
from arcade.names import UserError
from arcade.services.health import REBOOT_NOTE
from arcade.storage.files import put_in_place

ALL = "[all]"  # ends any filter, such as [pi4], that would keep other models from reading what follows
_GPIO, _ADDRESS = "(1?[0-9]|2[0-7])", "addr=0x[0-7][0-9a-f]"
LINES = (
    r"\[(all|pi02|pi3|pi4)\]",
    "core_freq(_min)?=(250|500)",
    f"dtoverlay=pwm-gpio,gpio={_GPIO}",
    f"dtoverlay=spi[01]-(0cs|1cs,cs0_pin={_GPIO})(,no_miso)?",
    f"dtoverlay=mcp23017(,mcp23008)?,{_ADDRESS},(noints|gpiopin={_GPIO})",
    f"dtoverlay=pcf857x,pcf857(4|4a|5),{_ADDRESS}",
)
WORDS = (r"spidev\.bufsiz=[1-9][0-9]{3,4}",)  # for cmdline.txt. Each is a least size


def main() -> None:
    if not Path(BOOT_CONFIG).exists():  # another Debian
        return
    command = [sys.executable, "-I", "-m", "arcade", "wiring", "--boot", "--config", str(SYSTEM_CONFIG)]
    asked = subprocess.run(command, stdout=subprocess.PIPE, user="arcade", group="arcade", extra_groups=[])
    if asked.returncode:
        print("nothing is changed until the config has been mended")
        return
    try:
        if apply(asked.stdout.decode(errors="replace"), Path(BOOT_CONFIG).parent, REBOOT_NOTE):
            print("the boot partition now suits the parts, from the next boot")
    except (UserError, OSError) as error:
        sys.exit(f"the parts' lines were not written: {error}")


def apply(wanted: str, boot: Path, note: Path) -> bool:
    """`wanted` is what `arcade wiring --boot` printed. Returns whether any file has changed."""
    config, cmdline = boot / Path(BOOT_CONFIG).name, boot / Path(BOOT_CMDLINE).name
    asked: dict[str, list[str]] = {config.name: [], cmdline.name: []}
    for entry in wanted.splitlines():
        name, _, line = entry.partition(": ")
        if not _is_one_of({config.name: LINES, cmdline.name: WORDS}.get(name, ()), line):
            raise UserError(f"{entry!r:.100} is not a line that the arcade may write")
        asked[name].append(line)

    def digest() -> str:
        return hashlib.sha256(b"".join(p.read_bytes() for p in (config, cmdline) if p.exists())).hexdigest()

    before = digest()
    booted_with = note.read_text() if note.exists() else before
    try:
        _write(config, with_block(_read(config), asked[config.name]))
        if words := asked[cmdline.name]:
            _write(cmdline, with_words(_read(cmdline), words))
    finally:
        if digest() == booted_with:  # a change that was taken back needs no reboot
            note.unlink(missing_ok=True)
        else:
            note.write_text(booted_with)
    return digest() != before


def with_block(text: str, lines: Sequence[str]) -> str:
    """The block stays where it is, and goes when it is empty. No line of the owner's is lost."""
    above, below = _around_block(text.splitlines(keepends=True))
    # The same overlay twice would fail, so the owner's own line for a device stands.
    owners = overlays_in("".join([*above, f"\n{ALL}\n" * bool(below), *below]))
    lines = [line for line in lines if not overlays_in(line).keys() & owners.keys()]
    block = [BEGIN, ALL, *lines, END] if lines else []
    if not block and below and [ALL, *(x.strip() for x in above if x.startswith("["))][-1] != ALL:
        block = [ALL]  # what follows has been read by every model, and must still be
    newline, head = "\r\n" if "\r\n" in text else "\n", "".join(above)
    gap = newline if block and head and not head.endswith("\n") else ""
    return "".join([head, gap, *(line + newline for line in block), *below])


def _around_block(lines: list[str]) -> tuple[list[str], list[str]]:
    bare = [line.strip() for line in lines]
    if BEGIN not in bare:
        return lines, []
    begin = bare.index(BEGIN)

    def owners() -> Iterator[str]:
        for n in range(begin + 1, len(lines)):
            if bare[n] == END:
                yield from lines[n + 1 :]
            elif _is_one_of(LINES, bare[n]):
                continue
            elif END in bare[n:]:
                yield lines[n]
                continue
            else:  # somebody has deleted the mark
                yield from lines[n:]
            return

    return lines[:begin], list(owners())


def with_words(text: str, words: Sequence[str]) -> str:
    """Its one line can hold no mark, so a size is only ever raised."""
    if not text.strip():
        raise UserError("cmdline.txt is empty, and a word alone would replace the firmware's own line")
    for word in words:
        key, _, size = word.partition("=")
        given = re.compile(rf"(?<!\S){re.escape(key)}=([0-9]+)(?!\S)")
        if not (sizes := given.findall(text)):
            text = re.sub(r"(?=[\r\n]|\Z)", f" {word}", text, count=1)
        elif int(sizes[-1]) < int(size):
            text = given.sub(word, text)
    return text


def _is_one_of(patterns: Sequence[str], line: str) -> bool:
    return any(re.fullmatch(pattern, line) for pattern in patterns)


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def _write(path: Path, text: str) -> None:
    if text == _read(path):
        return
    new = path.with_name(f"{path.name}.new")
    # FAT has no journal. While the old file is open its space is not freed, so the card's folder points at a
    # whole file until it has been synced.
    with path.open("rb"):
        try:
            new.write_bytes(text.encode(errors="surrogateescape"))
            put_in_place(new, path)
            with path.open("rb") as written:
                os.fsync(written.fileno())
        finally:
            new.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
