"""The sound card and the sound files. It plays nothing, and leaves a running daemon's card alone."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from arcade.drivers.audio import AUTO, AudioKeys, sound_cards
from arcade.drivers.audio.driver import Speaker
from arcade.drivers.audio.sound_cards import Card, Outlet, SpeakerError
from arcade.kit.probe import Checkup, Finding, Findings, Probe, fail, note, ok
from arcade.sounds import files
from arcade.sounds.programme import Programme

T = TypeVar("T")
PLUG_IN = "plug in a USB sound card (a Pi 5 has no jack), or set audio = false"


def _check(keys: AudioKeys, checkup: Checkup) -> Findings:
    card, volume, muted = _choices(keys, checkup.memory or {})
    if checkup.memory is None:
        yield note("sound", "service mode's card, volume and mute are closed to you", "ask again with sudo")
    if card != keys.card:
        yield note("sound", f"service mode has chosen the card {card}, in place of audio.card")
    yield _check_card(checkup, card)
    if muted or not volume:
        yield note(
            "sound", "it is muted" if muted else "the volume is 0", "change that under Volume in service mode"
        )
    for problem in files.problems(keys.sound_folder(checkup.config.path)):
        cure = f"{problem.cure or 'mend or remove it'}; until then the built-in sound plays"
        yield Finding("FAIL", "sound", problem._replace(cure=cure))


def _check_card(checkup: Checkup, wanted: str) -> Finding:
    cards = sound_cards.cards(checkup.root)
    listed = ", ".join(f"{card.id} ({card.kind}, {card.name})" for card in cards)
    listed = f"; the cards' ids are {listed}" if cards else ""
    try:
        outlets = sound_cards.outlets(wanted, checkup.root)
        if not checkup.running:
            return ok("sound", f"{_first_that_opens(checkup, outlets)} opens{listed}")
    except SpeakerError as error:
        return fail("sound", f"{error}{listed}", error.cure or _cure(cards, wanted, checkup.root))
    if checkup.failing:
        cure = f"journalctl -u arcade says why; {_cure(cards, wanted, checkup.root)}"
        return fail("sound", f"the running arcade cannot play{listed}", cure)
    if not cards and not sound_cards.has_own_default(checkup.root):
        return fail("sound", "there is no sound card", PLUG_IN)
    return ok("sound", f"not opened, since the arcade is running; its first choice is {outlets[0]}{listed}")


def _first_that_opens(checkup: Checkup, outlets: list[Outlet]) -> Outlet:
    def opened(outlet: Outlet) -> Outlet:
        speaker = Speaker(checkup.config, time.monotonic_ns)
        try:
            speaker.update(Programme(card=outlet.card.id if outlet.card else AUTO))
        finally:
            speaker.close()
            speaker.close()  # after a fault, the first keeps simpleaudio's process for another try
        return outlet

    return sound_cards.open_first(outlets, opened)


def _cure(cards: list[Card], wanted: str, root: Path) -> str:
    # A card that has just failed is no cure.
    is_auto = wanted.lower() == AUTO
    has_tried_all = is_auto and not sound_cards.has_own_default(root)
    untried = [] if has_tried_all else [card for card in cards if card.id.lower() != wanted.lower()]
    if untried:
        return f'choose one in service mode, or write under [audio] in the config: card = "{untried[0].id}"'
    if cards and all(card.kind == "HDMI" for card in cards):
        return f"connect a TV that has speakers and switch it on, or {PLUG_IN}"
    return "unplug the card and plug it in again, and see dmesg" if cards else PLUG_IN


def _choices(keys: AudioKeys, memory: Mapping[str, Any]) -> tuple[str, int, bool]:
    """The card, the volume and the mute, as service mode has left them."""

    def chosen(name: str, configured: T) -> T:
        choice = memory.get(f"chosen.{name}")
        stands = choice and choice["config"] == configured and isinstance(choice["value"], type(configured))
        return choice["value"] if choice and stands else configured

    return (
        chosen("card", keys.card),
        chosen("volume", keys.volume),
        bool(memory.get("sound", {}).get("muted")),
    )


PROBE = Probe(_check, devices={"audio": "dev/snd/controlC*"})
