"""The installer in 32-bit Bookworm, for which PyPI lacks wheels. It runs in a chroot, and is not booted."""

import json

from image.chroot import SOURCE, run_inside
from image.disk import mounted
from tests.pi.cards import make_image
from tests.pi.stand_in import make_base

RECORDING = f"{SOURCE}/tests/storage/release-1/recordings/000003-pinball.jsonl"  # which scored 6,630
COMPILED = "aiohttp, alsaaudio, gpiod, miniaudio, luma.oled.device, simpleaudio, systemd.daemon"


def test_it_installs_and_replays_a_game(tmp_path, capfd):
    base, image = make_base("bookworm", "armhf", tmp_path), tmp_path / "arcade.img"

    made = make_image(base, image)

    assert made.returncode == 0, made.stdout
    assert "32-bit Bookworm" in made.stdout
    with mounted(image) as root:
        run_inside(root, "/opt/arcade/current/bin/python", "-c", f"import {COMPILED}")
        run_inside(root, "/usr/local/bin/arcade", "replay", RECORDING)
    assert json.loads(capfd.readouterr().out.splitlines()[-1])["scores"] == [6630]
    base.unlink()
    image.unlink()
