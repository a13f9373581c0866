"""The volume, the mute and the choice of sound card."""

from typing import Any

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Now, Phase, Press, Scene
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.screens.service.menu import Item
from arcade.services.sound import Sound
from arcade.sounds import tunes
from arcade.sounds.programme import AUTO
from arcade.text.language import phrase, say

STEP_PER_CENT = 10


def items(context: ScreenContext) -> list[Item]:
    found = [Item(_volume_rows(context.sound), phrase("set"), lambda parent: Volume(context, parent))]
    if "audio" in context.fitted and (_cards() or context.sound.card != AUTO):
        rows = [Row(say("Sound card"), role="title"), _card_row(context.sound.card)]
        found.append(Item(rows, phrase("set"), lambda parent: CardList(context, parent)))
    return found


class Volume(ListScreen):
    """Each change is heard at once. With one button to move by, it goes round from the end."""

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        sound = self.context.sound
        match event:
            case Press(button) if self.context.step(button) and sound.muted:
                sound.mute(False)
            case Press(button) if step := self.context.step(button):
                volume = max(0, min(100, sound.volume + STEP_PER_CENT * step))
                goes_round = volume == sound.volume and not (self.roles.next and self.roles.previous)
                sound.volume = 100 - volume if goes_round else volume
            case Press(self.roles.choose):
                sound.mute(not sound.muted)
        return super().handle(event, now)

    def view(self, now: Now) -> Frame:
        sound = self.context.sound
        rows = _volume_rows(sound)
        if sound.volume and not sound.muted:
            has_speaker = "audio" in self.context.fitted and "audio" not in self.context.health.faults
            if remark := sound.why_silent() or ("" if has_speaker else say("A buzzer has one loudness")):
                rows.append(Row(remark, role="text"))
        change = self.roles.hint("{next} louder, {previous} quieter") or self.moving(say("Volume"))
        keys = self.choosing(phrase("unmute") if sound.muted else phrase("mute"))
        return Frame(rows, hint=f"{change}\n{keys}")


class CardList(ListScreen):
    """Choosing a card takes it, and plays a tune on it."""

    def __init__(self, context: ScreenContext, parent: Scene) -> None:
        super().__init__(context, parent)
        self.cards = _cards()
        self.index = next((n for n, id_ in enumerate(self.items()) if self._is_chosen(id_)), 0)

    def items(self) -> list[str]:
        return [AUTO, *self.cards]

    def choose(self) -> None:
        self.context.sound.card = self.items()[self.index]
        self.context.sound.play(tunes.START)

    def view(self, now: Now) -> Frame:
        id_ = self.items()[self.index]
        rows = [_card_row(id_)]
        if id_ in self.cards:
            rows.append(Row(self.cards[id_].name, role="text"))
        if self._is_chosen(id_):
            works = "audio" not in self.context.health.faults
            state = self.context.sound.why_silent() or say("Chosen") if works else say("It does not work")
            rows.append(Row(state, "green" if works else "red", role="text"))
        return self.page(rows, phrase("use"))

    def _is_chosen(self, id_: str) -> bool:
        return id_.lower() == self.context.sound.card.lower()


def _volume_rows(sound: Sound) -> list[Row]:
    level = say("muted") if sound.muted else f"{sound.volume}%"
    return [Row(say("Volume"), role="title"), Row(level, "yellow", role="number")]


def _card_row(id_: str) -> Row:
    return Row(say("Automatic") if id_.lower() == AUTO else id_, "yellow", role="text")


def _cards() -> dict[str, Any]:
    from arcade.drivers.audio import sound_cards  # only a cabinet with a speaker asks

    return {card.id: card for card in sound_cards.cards()}
