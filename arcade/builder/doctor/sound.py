"""The sound card and the sound files. It plays nothing, and leaves a running daemon's card alone."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from arcade.builder.computer import Computer
from arcade.builder.doctor.finding import Finding, Findings, fail, note, ok
from arcade.config.audio import AUTO, AudioKeys
from arcade.config.keys import Config
from arcade.drivers.audio import sound_cards
from arcade.drivers.audio.sound_cards import BUSY, Card, Outlet, SpeakerError
from arcade.sounds import files
from arcade.sounds.programme import Programme
from arcade.storage.database import FILE_NAME
from arcade.storage.salvage import readable
from arcade.storage.trouble import Damaged, TooNew

T = TypeVar("T")
PLUG_IN = "plug in a USB sound card (a Pi 5 has no jack), or set audio = false"


def check_sound(config: Config, computer: Computer, running: bool, status: str, state_dir: Path) -> Findings:
    """`status` is the line that the service has given systemd."""
    if not config.audio:
        return
    card, volume, muted = _choices(config.audio, state_dir)
    if os.path.exists(state_dir) and not computer.access(state_dir, os.X_OK):
        yield note("sound", "service mode's card, volume and mute are closed to you", "ask again with sudo")
    if card != config.audio.card:
        yield note("sound", f"service mode has chosen the card {card}, in place of audio.card")
    yield _check_card(config, computer, card, running, status)
    if muted or not volume:
        yield note(
            "sound", "it is muted" if muted else "the volume is 0", "change that under Volume in service mode"
        )
    for problem in files.problems(config.audio.sound_folder(config.path)):
        yield fail("sound", problem, "mend or remove it: until then the built-in sound plays")


def _check_card(config: Config, computer: Computer, wanted: str, running: bool, status: str) -> Finding:
    cards = sound_cards.cards(computer.root)
    listed = ", ".join(f"{card.id} ({card.kind}, {card.name})" for card in cards)
    listed = f"; the cards' ids are {listed}" if cards else ""
    try:
        outlets = sound_cards.outlets(wanted, computer.root)
        if not running:
            return ok("sound", f"{_first_that_opens(config, computer, outlets)} opens{listed}")
    except SpeakerError as error:
        return fail("sound", f"{error}{listed}", _cure(str(error), cards, wanted, computer))
    if "audio" in status.partition("not working: ")[2].split(", "):
        cure = f"journalctl -u arcade says why; {_cure('', cards, wanted, computer)}"
        return fail("sound", f"the running arcade cannot play{listed}", cure)
    if not cards and not sound_cards.has_own_default(computer.root):
        return fail("sound", "there is no sound card", PLUG_IN)
    return ok("sound", f"not opened, since the arcade is running; its first choice is {outlets[0]}{listed}")


def _first_that_opens(config: Config, computer: Computer, outlets: list[Outlet]) -> Outlet:
    def opened(outlet: Outlet) -> Outlet:
        speaker = computer.speaker(config, computer.clock)
        try:
            speaker.update(Programme(card=outlet.card.id if outlet.card else AUTO))
        finally:
            speaker.close()
            speaker.close()  # after a fault, the first keeps simpleaudio's process for another try
        return outlet

    return sound_cards.open_first(outlets, opened)


def _cure(fault: str, cards: list[Card], wanted: str, computer: Computer) -> str:
    if "cannot be loaded" in fault:
        return 'sudo apt install libasound2-dev, then pip install ".[pi]"; or set audio = false'
    if fault == BUSY:
        return "stop it: sudo fuser -v /dev/snd/* shows which"
    # A card that has just failed is no cure.
    is_auto = wanted.lower() == AUTO
    has_tried_all = is_auto and not sound_cards.has_own_default(computer.root)
    untried = [] if has_tried_all else [card for card in cards if card.id.lower() != wanted.lower()]
    if untried:
        return f'choose one in service mode, or write under [audio] in the config: card = "{untried[0].id}"'
    if cards and all(card.kind == "HDMI" for card in cards):
        return f"connect a TV that has speakers and switch it on, or {PLUG_IN}"
    return "unplug the card and plug it in again, and see dmesg" if cards else PLUG_IN


def _choices(keys: AudioKeys, state_dir: Path) -> tuple[str, int, bool]:
    """The card, the volume and the mute, as service mode has left them."""
    memory = {}
    unreadable = suppress(OSError, sqlite3.Error, Damaged, TooNew)  # which the store's own check reports
    with unreadable, readable(state_dir / FILE_NAME) as (database, _):
        memory = database.memory()

    def chosen(name: str, configured: T) -> T:
        choice = memory.get(f"chosen.{name}")
        stands = choice and choice["config"] == configured and isinstance(choice["value"], type(configured))
        return choice["value"] if choice and stands else configured

    return (
        chosen("card", keys.card),
        chosen("volume", keys.volume),
        bool(memory.get("sound", {}).get("muted")),
    )
