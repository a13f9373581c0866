"""Inside the sandbox, the buzzer plays through the kernel's own PWM interface, and a kill silences it."""

import re

CHIP = "/sys/devices/platform/pwm_gpio@d/pwm/pwmchip0"
NO_RESTART = "/run/systemd/system/arcade.service.d/no-restart.conf"
CONFIG = """
defaults = false
audio = false
inputs = { green = 6, red = 5 }
buzzer = true
games.folder = "games"
"""
GAME = """
from arcade import Frame, Game, Note, Phase

class Siren(Game):
    name, title, needs, buzzer = "siren", "Siren", ("buzzer",), True

    def handle(self, event, now):
        self.host.play([Note(440, 10_000)] * 60)
        return Phase("wailing")

    def view(self, now):
        return Frame()
"""


def test_a_note_reaches_the_kernel_and_ends_with_a_kill(borrowed):
    pi = borrowed

    def state():
        """The last that the kernel gave its chip: whether it is on, its period and its width."""
        return re.findall("pwm-sim: (.*)", pi.run("dmesg"))[-1:]

    pi.run(f"modprobe pwm-sim && udevadm settle && mkdir -p /etc/arcade/games $(dirname {NO_RESTART})")
    pi.write("/etc/arcade/games/siren.py", GAME)
    pi.write(NO_RESTART, "[Service]\nRestart=no\n")  # a new daemon would hide a unit that leaves it on
    pi.run("systemctl daemon-reload")
    try:
        pi.start_with(CONFIG)
        pi.expect(lambda: pi.unit("StatusText"), "Waiting for a player")
        mounts = pi.run(f"cat /proc/{pi.unit('MainPID')}/mounts")
        assert re.findall(r"^sysfs (\S+) sysfs rw", mounts, re.MULTILINE) == [CHIP.rsplit("/", 2)[0]]

        def tap_and_listen():  # a slow machine drops a sound that would come late
            pi.tap("green")
            return state()

        pi.expect(tap_and_listen, ["1 2272727 1136363"])

        pi.run(f"kill -KILL {pi.unit('MainPID')}")

        pi.expect(lambda: pi.unit("ActiveState"), "failed")
        assert (state(), pi.run(f"cat {CHIP}/pwm0/enable")) == (["0 2272727 1136363"], "0")
    finally:
        pi.run(f"rm {NO_RESTART} && systemctl daemon-reload && systemctl reset-failed arcade")
