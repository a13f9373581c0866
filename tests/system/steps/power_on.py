"""From power-on to the menu, beside the login prompt of the same boot."""

import pytest

from tests.system.qemu import CONFIG

COUNTING = ("-icount", "shift=1")  # the rig's clock, 2 ns an instruction, so the host's load does not decide
GETTY = "/etc/systemd/system/getty@tty1.service.d"
# The stamp comes just before agetty itself runs, so if anything it flatters the prompt.
STAMPED = """[Service]
ExecStart=
ExecStart=-/bin/sh -c 'read up idle </proc/uptime; echo $$up >>/run/prompt; exec /sbin/agetty --noclear -'
"""


def power_cycle(pi, *options):
    pi.send("systemctl poweroff")
    pi.wait_until_off()
    pi.boot(*options)


@pytest.fixture
def with_a_login(borrowed):
    borrowed.write(CONFIG, "")
    borrowed.run(f"systemctl unmask getty.target && mkdir -p {GETTY}")
    borrowed.write(f"{GETTY}/stamped.conf", STAMPED)
    yield borrowed
    borrowed.run(f"systemctl mask getty.target && rm -r {GETTY}")
    power_cycle(borrowed)
    borrowed.await_status("Waiting for a player")


def test_the_menu_is_up_no_later_than_the_login_prompt(with_a_login, capsys):
    pi = with_a_login

    power_cycle(pi, *COUNTING)

    pi.run("for _ in {1..100}; do [ -s /run/prompt ] || sleep 2; done")  # asking systemd would slow the boot
    pi.await_status("Waiting for a player")
    pi.expect(lambda: "login:" in pi.run("cat /dev/vcs1"))
    prompt = float(pi.run("head -1 /run/prompt"))
    began, menu = (int(pi.unit(f"{at}TimestampMonotonic")) / 1e6 for at in ("ExecMainStart", "ActiveEnter"))
    with capsys.disabled():
        print(f"\nThe daemon began at {began:.2f} s, its menu at {menu:.2f} s, the prompt at {prompt:.2f} s")
    assert pi.unit("NRestarts") == "0"
    assert round(menu, 2) <= prompt + 0.01  # /proc/uptime is cut down to hundredths
    assert "network" not in pi.unit("After").replace("arcade-network.socket", "")
