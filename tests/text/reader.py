"""A player who has one panel to go by, and who is never in a hurry."""

from arcade import MS, SECOND
from tests.text.panels import PANELS

CONFIGS = {
    "oled": "arduino = false",
    "oled-32": "arduino = false\noled.height = 32",
    "oled-two-colour": "arduino = false\noled.two_colour = true",
    "tft": "oled = false",
    "lcd-16x2": "arduino = false\noled = false\nlcd = true",
    "lcd-20x4": "arduino = false\noled = false\nlcd = { columns = 20, rows = 4 }",
}
LONG_ENOUGH = SECOND


class Reader:
    def __init__(self, make_bench, panel, language):
        self._make_bench = make_bench
        self._config = f'language = "{language}"\n{CONFIGS[panel]}\n'
        self.glass = PANELS[panel]().glass
        self.bench = None

    def start(self, game, config="", **options):
        self.bench = self._make_bench(game, config=self._config + config, **options)
        return self.bench

    @property
    def phase(self):
        return self.bench.machine.engine.play.phase

    def wait_for(self, *phases):
        self.bench.until(lambda: self.phase in phases, limit=120 * SECOND)

    def wait_for_the_next_phase(self):
        moment = self._moment()
        self.bench.until(lambda: self._moment() != moment)

    def press(self, *buttons):
        for button in buttons:
            self.bench.wait(400 * MS)
            self.bench.tap(button)

    def read(self, *facts):
        """Each must stand on the glass for long enough, before the cabinet leaves the phase that it is in.

        A sentence may run over several pages. A tuple is of things that must be seen together.
        """
        groups = [fact if isinstance(fact, tuple) else word for fact in facts for word in _words(fact)]
        unread = {self._spelt(group): None for group in groups}  # since when each has been on show
        moment, pages = self._moment(), []

        def look():
            now, text = self.bench.now, self.bench.text
            pages.extend([text] if pages[-1:] != [text] else [])
            for parts, since in list(unread.items()):
                if since is not None and now - since >= LONG_ENOUGH:
                    del unread[parts]
                elif not all(part in text for part in parts):
                    unread[parts] = None
                elif since is None:
                    unread[parts] = now
            return not unread or self._moment() != moment

        for _ in range(2 * 60):  # it looks at each change, and twice a second besides
            if self.bench._run(self.bench.now + 500 * MS, look):
                break
        assert not unread, f"{list(unread)} could not be read in {pages}"

    def _spelt(self, group):
        return tuple(self.glass.spell(str(part)) for part in (group if isinstance(group, tuple) else [group]))

    def _moment(self):
        play = self.bench.machine.engine.play
        return play, play.entered


def _words(fact):
    return [fact] if isinstance(fact, tuple) else str(fact).split()
