"""The image's first boot, on a card for which the owner has chosen the user name `arcade`."""

from image.appliance import FIRST_BOOT, NO_USER

UNIT = "/etc/systemd/system/arcade-user.service"


def first_boot(pi, imager):
    pi.write(UNIT, FIRST_BOOT)
    pi.run(f"systemctl stop arcade arcade-boot-lines.service && {NO_USER} && systemctl enable arcade-user")
    pi.run("chown root /dev/tty10 && systemctl restart systemd-udevd")  # as it starts with no such user
    pi.run(f"{imager} && systemctl start arcade-user && test ! -e {UNIT}")
    pi.start_with("defaults = false\naudio = false")
    pi.await_status("Waiting for a player")
    assert pi.run("stat -c %U /etc/arcade /var/lib/arcade /dev/tty10").split() == ["arcade"] * 3
    return pi.run("getent passwd arcade").split(":")


def test_the_owner_gets_a_login_called_arcade_and_the_cabinet_plays(borrowed):
    rename = "usermod -l arcade pi && groupmod -n arcade pi"  # as Raspberry Pi OS's userconf does

    owner = first_boot(borrowed, f"useradd --uid 1000 --shell /bin/bash pi && {rename}")

    assert (owner[2], owner[6]) == ("1000", "/bin/bash")


def test_with_any_other_name_the_service_gets_a_user_who_cannot_log_in(borrowed):
    assert first_boot(borrowed, "true")[6] == "/usr/sbin/nologin"
