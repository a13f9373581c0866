"""The parts' lines reach the boot partition through the real units, and the reboot is asked for."""

BOOT = "/boot/firmware"
NOTE = "/run/arcade-boot/reboot"
LIMIT = 900  # seconds: the unit starts two more Pythons, beside a daemon that is starting
BARE = "defaults = false\naudio = false\ninputs.green = 6\n"


def test_a_strip_gets_its_lines_and_loses_them_with_its_table(borrowed):
    pi = borrowed
    pi.run(f"echo 'console=tty1 rootwait' >{BOOT}/cmdline.txt")
    pi.start_with(BARE + "pixels.count = 300")

    pi.expect(lambda: pi.run(f"cat {BOOT}/cmdline.txt"), "console=tty1 rootwait spidev.bufsiz=32768", LIMIT)
    assert "\ndtoverlay=spi0-0cs,no_miso\n" in pi.run(f"cat {BOOT}/config.txt")
    inside = f"nsenter --mount --target {pi.unit('MainPID')} setpriv --reuid arcade"
    pi.expect(lambda: pi.attempt(f"{inside} test -e {NOTE}")[0], 0)
    assert pi.attempt(f"{inside} touch {BOOT}/config.txt")[0] == 1

    pi.start_with(BARE)

    pi.expect(lambda: "arcade's parts" in pi.run(f"cat {BOOT}/config.txt"), False, LIMIT)
    assert pi.run(f"cat {BOOT}/config.txt").count("i2c_arm_baudrate") == 1
    pi.run(f"systemctl stop arcade arcade-boot-lines.service && rm {NOTE} {BOOT}/cmdline.txt")
