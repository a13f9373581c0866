"""How a phone joins the cabinet's own Wi-Fi."""

from collections.abc import Sequence
from functools import lru_cache

from arcade.api.frame import Frame, Row
from arcade.api.scene import Now
from arcade.config.hotspot import ADDRESS
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.services.wifi import NOT_FOUND, WRONG_PASSWORD, Wifi
from arcade.text.language import phrase, say

REASONS = {WRONG_PASSWORD: phrase("Wrong password"), NOT_FOUND: phrase("Not in range")}
SIDE = 64  # of the OLED, in pixels
MARGIN = 3  # of light around the code, in its squares


class Joining(ListScreen):
    def __init__(self, context: ScreenContext, wifi: Wifi) -> None:
        super().__init__(context)
        self.wifi = wifi

    def items(self) -> Sequence[tuple[list[Row], Sequence[str]]]:
        """Each page's rows and picture."""
        status, welcome = self.wifi.status, self.wifi.welcome
        if not welcome:
            return [([Row(say("Own Wi-Fi is closed"), role="text")], ())]
        pages = [
            (_page(say("Wi-Fi"), welcome.name), _picture(welcome.code)),
            (_page(say("Password"), welcome.password), ()),
            (_page(say("Then open"), ADDRESS), ()),
        ]
        if status.failed:
            pages.insert(
                0, (_page(say(REASONS.get(status.why, phrase("Could not join"))), status.failed), ())
            )
        return pages

    def view(self, now: Now) -> Frame:
        rows, picture = (pages := self.items())[self.index % len(pages)]
        frame = self.page(rows)
        return frame.replace(picture=picture, hint=self.moving(say("more")) if picture else frame.hint)


def _page(heading: str, words: str) -> list[Row]:
    return [Row(heading, role="text"), Row(words, "yellow")]


@lru_cache(maxsize=1)
def _picture(code: str) -> tuple[str, ...]:
    """Dark on light, as large as fits. A long name and password leave no room for one."""
    import segno

    qr_code = segno.make_qr(code, encoding="utf-8")
    if not (scale := SIDE // int(qr_code.symbol_size(border=MARGIN)[0])):
        return ()
    return tuple("".join("#."[dark] for dark in row) for row in qr_code.matrix_iter(scale, MARGIN))
