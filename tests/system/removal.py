"""The system test's last step."""

from tests.system.image import SOURCE
from tests.system.qemu import CONFIG


def test_uninstalling_keeps_the_scores_and_the_config(pi):
    pi.run("systemctl start arcade")
    store = pi.run("sha256sum /var/lib/arcade/arcade.db")

    pi.run(f"make -C {SOURCE} uninstall")

    assert pi.unit("LoadState") == "not-found"
    assert pi.unit("MainPID") == "0"
    assert pi.run("find /etc /opt /usr/local -name '*arcade*'").split() == ["/etc/arcade", CONFIG]
    assert pi.run("sha256sum /var/lib/arcade/arcade.db") == store
