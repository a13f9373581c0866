"""What the set-up takes for a lamp might be a solenoid."""

from tests.builder.scripted import Builder, shuffled


def test_no_lamp_is_held_on_however_long_an_answer_takes(tmp_path):
    class Slow(Builder):
        def hear(self, seconds):
            lit = {*self.board.lamps, *(f"rgb {leg}" for leg in self._legs())}
            assert not lit or (seconds and seconds < 0.5 and not lit & looks[-1]), self._question
            looks.append(lit)
            return None if "blink" in self._question and len(looks) % 3 else super().hear(seconds)

    looks = [set()]
    Slow(shuffled(6)).set_up(tmp_path / "arcade.toml")

    assert len(set.union(*looks)) == 7
