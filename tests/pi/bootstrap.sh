#!/bin/bash
# mmdebstrap's hook, which adds packages to a root: bootstrap.sh ROOT PACKAGE...
# Emulation is slow, so this computer's own apt and dpkg fetch and unpack them.
set -euo pipefail
export APT_CONFIG=$MMDEBSTRAP_APT_CONFIG
root=$1
shift

apt-get install -y -qq --download-only "$@"
chroot "$root" dpkg-divert --quiet --local --rename /usr/bin/py3compile
ln -s true "$root/usr/bin/py3compile"
dpkg --root="$root" --force-architecture,depends,unsafe-io --no-triggers --log=/dev/null \
    --path-exclude='/usr/share/doc/*' --path-exclude='/usr/share/locale/*' \
    --unpack "$root"/var/cache/apt/archives/*.deb >/dev/null 2>&1
chroot "$root" dpkg --configure --pending

# What the boot partition is made from. A 32-bit root is never booted.
mkdir "$root/debs" && cd "$root/debs"
kernel=$(apt-cache depends linux-image-arm64 2>/dev/null | sed -n 's/.*Depends: //p' || true)
apt-get download raspi-firmware busybox-static $kernel
