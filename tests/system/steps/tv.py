"""A TV and a keyboard are a whole arcade, inside the sandbox. The player has only QEMU's screen and keys."""

import json

import pytest

from tests.hdmi import viewer
from tests.system.qemu import IN_THE_GROUP

CONFIG = f"defaults = false\nkeyboard = true\naudio = false\nhdmi = true\n{viewer.PATIENT_SIMON}"


def console(pi):
    return pi.run("cat /sys/class/tty/tty0/active")


@pytest.fixture(scope="module")
def pi(borrowed):
    yield borrowed
    borrowed.run("systemctl stop arcade")


def test_a_tv_that_is_switched_on_late_shows_the_menu(pi):
    pi.run("modprobe evdev")
    pi.start_with(CONFIG)
    pi.await_status("Waiting for a player; not working: hdmi")

    pi.run("modprobe bochs")

    pi.expect(lambda: viewer.headline(pi.look()), "red")


def test_simon_is_won_and_pinball_is_signed(pi):
    viewer.win_simon(pi)
    viewer.sign_pinball(pi)

    def rows():
        return json.loads(pi.run(f"{IN_THE_GROUP} arcade scores --json"))

    pi.expect(lambda: [row["initials"] for row in rows() if row["game"] == "pinball"], ["BAA"])
    assert ("simon", 8) in pi.scores()


def test_the_console_does_not_show_through(pi):
    pi.hold("spc", 4000)
    pi.expect(lambda: viewer.headline(pi.look()), "blue")  # the menu, at pinball
    pi.run("(timeout 1800 head -1 /dev/tty1 >/run/typed 2>&1 &) >/dev/null 2>&1")
    menu = viewer.settled(pi)

    pi.run("echo '<0>a word from the kernel' >/dev/kmsg; echo hello >/dev/tty1; echo hello >/dev/tty0")
    pi.type("x")
    pi.hold("alt-f1", 3000)
    assert viewer.settled(pi) == menu
    pi.type("m")

    pi.expect(lambda: viewer.headline(pi.look()), "yellow")


def test_a_login_gets_only_its_own_keys_and_those_press_nothing(pi):
    menu = viewer.settled(pi)

    pi.type("ctrl-alt-f1")
    pi.expect(lambda: viewer.is_a_console(pi.look()))
    pi.type("m", "l", "ret")
    pi.expect(lambda: pi.run("cat /run/typed"), "ml")  # and none of the keys before
    pi.type("ctrl-alt-f10")

    pi.expect(lambda: pi.look() == menu)


def test_a_screen_that_goes_and_comes_back_is_drawn_again_with_no_press(pi):
    menu, driver = viewer.settled(pi), "/sys/bus/pci/drivers/bochs-drm"
    slot = pi.run(f"basename {driver}/0000:*")

    pi.run(f"echo {slot} >{driver}/unbind")
    pi.await_status("Waiting for a player; not working: hdmi")
    pi.run(f"echo {slot} >{driver}/bind")

    pi.expect(lambda: pi.unit("StatusText"), "Waiting for a player")
    pi.expect(lambda: pi.look() == menu)


@pytest.mark.parametrize("signal", ["KILL", "TERM"])
def test_the_console_is_given_back_however_the_arcade_ends(pi, signal):
    pi.run("systemctl start arcade")
    pi.expect(lambda: console(pi), "tty10")

    pi.run(f"kill -{signal} {pi.unit('MainPID')}; systemctl stop arcade")

    assert console(pi) == "tty1"
    pi.expect(lambda: viewer.is_a_console(pi.look()))
