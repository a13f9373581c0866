"""The card as a way in, through its real unit. The boot partition is a plain folder here."""

from tests.system.qemu import CONFIG

CARD = "/boot/firmware/arcade"


def test_a_config_is_taken_as_the_arcades_user_and_a_bad_one_is_explained(borrowed):
    pi = borrowed
    pi.run(f"mkdir {CARD} && echo 'arduino = false' >{CARD}/arcade.toml && systemctl start arcade-card")
    assert pi.run(f"cat {CONFIG} && stat -c %U {CONFIG}") == "arduino = false\narcade"

    pi.run(f"echo 'oled.buss = 0' >{CARD}/arcade.toml && systemctl start arcade-card")

    assert "did you mean bus?" in pi.run(f"cat {CARD}/arcade.toml.problem.txt && rm -r {CARD}")
    assert pi.run(f"cat {CONFIG}") == "arduino = false"
