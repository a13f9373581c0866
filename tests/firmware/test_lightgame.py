"""A whole Lightgame, from the buttons' pins to the TFT's and the buzzer's."""

import pytest

from arcade.drivers.arduino.model import Uno
from arcade.names import COLOURS, MS
from arcade.sounds import tunes
from tests.firmware.simulator import PLACE, assert_played

pytestmark = pytest.mark.slow


class Twins:
    """Gives the firmware and the virtual cabinet's model the same writes. The firmware answers the reads."""

    def __init__(self, game, uno):
        self.game, self.uno = game, uno
        self.model = Uno(lambda notes: game.sounds.append(("buzzer", notes)))
        self.cues = []  # when the firmware was given each tune
        self._then = game.now
        game.board.bus.chips[PLACE] = self

    def write(self, data):
        self._catch_up()
        start, heard = self.uno.now, len(self.game.sounds)
        self.uno.write(data)
        self.model.write(data)
        self.cues += [(start, notes) for _, notes in self.game.sounds[heard:]]

    def read(self, length):
        self._catch_up()
        return self.uno.read(length)

    def look(self):
        """The rows, once the firmware has had time to draw them and its picture has proved the same."""
        self.game.wait(200 * MS)
        self._catch_up()
        assert self.uno.picture() == self.model.picture()
        return self.model.rows()

    def _catch_up(self):
        self.uno.run(self.game.now - self._then)
        self._then = self.game.now


def test_a_whole_lightgame(bench, uno):
    game = bench(config='oled = false\ngames.lightgame.stolen_round = "lost"')
    twins = Twins(game, uno)
    game.tap("blue")
    game.wait(2000 * MS)  # the next status read finds the new board
    assert "Lightgame" in dict(twins.look())

    game.tap("green")
    assert ("Get ready!", "yellow") in twins.look()
    expected, totals = [tunes.START], dict.fromkeys(COLOURS, 0)
    for number in range(1, 13):
        game.until(lambda: twins.model.rows()[0][0].startswith("Round"))
        assert twins.look()[0] == (f"Round {number}/12", "white")
        game.until(lambda: game.rgb)
        owner = game.rgb
        if number == 5:
            player, charge = owner, 3000
            game.wait(3000 * MS)
        else:
            player = owner if number % 3 else COLOURS[COLOURS.index(owner) - 1]
            charge = 250 if player == owner else 500
            game.wait(250 * MS)
            game.tap(player)
        totals[player] += charge
        assert (f"Total {totals[player]}", player) in twins.look()
        expected += [tunes.ALERT, tunes.WIN if charge == 250 else tunes.LOSE]

    game.until(lambda: game.scores)
    game.wait(2500 * MS)
    standings = {ink: text.split()[-1] for text, ink in twins.look()[1:5]}
    assert standings == {player: str(total) for player, total in totals.items()}

    played = twins.cues[-len(expected) - 1 :]
    assert [notes for _, notes in played] == [*expected, tunes.VICTORY]
    for start, notes in played:
        assert_played(uno, notes, start)
    assert uno.free_ram >= 2048 // 4
