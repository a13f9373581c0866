#!/bin/bash
# Removes the arcade, and keeps what its owner made: `sudo make uninstall`.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

booted() { [ -d /run/systemd/system ]; }

[ "$(id -u)" = 0 ] || { echo "arcade: uninstalling needs root: sudo make uninstall" >&2 && exit 1; }

# An upgrade that was cut short has its copy of the scores there.
[ ! -e /opt/arcade/before ] || systemctl start arcade-rollback.service
if booted && [ -e /etc/systemd/system/arcade.service ]; then
    systemctl stop arcade.service arcade-power-off.path
    systemctl stop arcade-boot-lines.{path,service} || true # an older release has neither
    systemctl stop arcade-network.{socket,service} || true
fi
rm -f /etc/systemd/system/{,multi-user.target.wants/}arcade{,-card,-rollback}.service
rm -f /etc/systemd/system/arcade-{power-off,boot-lines}.{path,service}
rm -f /etc/systemd/system/arcade-network.{socket,service} /etc/NetworkManager/dnsmasq-shared.d/arcade.conf
rm -f /etc/udev/rules.d/60-arcade.rules /etc/systemd/journald.conf.d/60-arcade-journal.conf
rm -f /etc/systemd/system.conf.d/40-arcade-watchdog.conf
rm -f /usr/local/bin/arcade
rm -rf /opt/arcade
if booted; then systemctl daemon-reload; fi

echo "==> Removed. The scores in /var/lib/arcade, their user, and the config in /etc/arcade are kept"
