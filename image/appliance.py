"""What makes an installed system into one that anybody can be given."""

import re
import shutil
from pathlib import Path

from image.chroot import SOURCE, run_inside
from image.tools import Refusal

HOSTNAME = "arcade"
# Raspberry Pi OS waits at its first boot for a new user's name. The same unit reads a userconf.txt.
NO_WIZARD = """[Unit]
ConditionPathExists=|/boot/firmware/userconf
ConditionPathExists=|/boot/firmware/userconf.txt
"""
# An owner may give Imager the name `arcade`, and neither its script nor cloud-init can make a user whose name
# is taken. So the service's user is made only after them, unless they have made one of that name.
FIRST_BOOT = """[Unit]
Description=Make the arcade's user, at the first boot
After=cloud-init.service cloud-init-network.service
Before=arcade-card.service arcade.service

[Service]
Type=oneshot
ExecStart=/bin/bash -c '. /opt/arcade/current/deploy/install.sh; create_user; lend_settings; shut_state; sync'
# udev dropped the rule that names the user, and reloads only a file that has changed.
ExecStart=-/bin/touch /etc/udev/rules.d/60-arcade.rules
ExecStart=-/bin/sh -c 'udevadm control --reload; udevadm trigger --settle /dev/tty10'
ExecStart=/bin/rm /etc/systemd/system/multi-user.target.wants/%n /etc/systemd/system/%n

[Install]
WantedBy=multi-user.target
"""
NO_USER = "chown -R root:root /etc/arcade /var/lib/arcade && groupdel --force arcade && userdel arcade"
PRIVATE_FILES = {
    "etc/ssh/ssh_host_*_key": "an SSH key",
    "home/*/.ssh/*": "an SSH key",
    "root/.ssh/*": "an SSH key",
    "etc/NetworkManager/system-connections/*": "a network's settings",
    "var/lib/arcade/*": "scores",
    "boot/firmware/userconf*": "a password",
    "boot/firmware/firstrun.sh": "Imager's settings",
}


def check_is_unused(root: Path) -> None:
    """Every card that is written from the image would share whatever is in it."""
    found = {what for pattern, what in PRIVATE_FILES.items() if any(root.glob(pattern))}
    if re.search(r"^[^:]*:!*\$", (root / "etc/shadow").read_text(), re.MULTILINE):
        found.add("a password")
    if (root / "etc/machine-id").read_text().strip() not in ("", "uninitialized"):
        found.add("a machine id")
    if found:
        raise Refusal(f"the image would hold {', '.join(sorted(found))}: use a base as it was downloaded")


def install(root: Path) -> None:
    machine_id = root / "etc/machine-id"
    unset = machine_id.read_bytes()
    run_inside(root, "bash", "-c", f"bash {SOURCE}/deploy/install.sh && apt-get clean")
    machine_id.write_bytes(unset)  # a package may set one, and without its first boot the root would not grow


def make_ready(root: Path) -> None:
    wizard = root / "etc/systemd/system/userconfig.service.d"
    wizard.mkdir(exist_ok=True)
    (wizard / "arcade.conf").write_text(NO_WIZARD)

    hosts = root / "etc/hosts"
    hosts.write_text(re.sub(r"(?m)^127\.0\.1\.1\s.*", f"127.0.1.1\t{HOSTNAME}", hosts.read_text()))
    (root / "etc/hostname").write_text(f"{HOSTNAME}\n")

    config = root / "etc/arcade/arcade.toml"
    config.write_text(for_the_image(config.read_text()))
    run_inside(root, "sh", "-c", "/usr/local/bin/arcade check /etc/arcade/arcade.toml >/dev/null")
    folder = root / "boot/firmware/arcade"
    (folder / "sounds").mkdir(parents=True, exist_ok=True)
    shutil.copy(config, folder)
    shutil.copy(Path(__file__).with_name("README.txt"), folder)
    (root / "etc/systemd/system/arcade-user.service").write_text(FIRST_BOOT)
    run_inside(root, "sh", "-c", f"{NO_USER} && systemctl --quiet enable arcade-user.service")

    for log in (root / "var/log").rglob("*"):
        if log.is_file() and not log.is_symlink():
            log.write_bytes(b"")


def for_the_image(config: str) -> str:
    """The installer's config, with the TV, keyboard, hotspot and page on, and the card's sounds in use."""
    config = re.sub(r"(?m)^(keyboard|hdmi|hotspot) = false", r"\1 = true", config)
    for table, key, value in (("web", "enabled", "true"), ("audio", "folder", '"sounds"')):
        before, _, after = config.partition(f"\n[{table}]\n")
        keys, *later = re.split(r"(?m)^(?=\[)", after)
        keys = re.sub(rf"(?m)^(# )?{key} = .*\n", "", keys)
        config = f"{before}\n[{table}]\n{key} = {value}\n{keys}{''.join(later)}"
    return config
