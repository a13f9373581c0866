#!/bin/bash
# Installs or upgrades the arcade: `sudo make install`.
# A release is built beside the one that is running, and takes over only once it is whole.
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
. "$source/deploy/releases.sh"
config=$settings/arcade.toml

say() { echo "==> $*"; }
fail() { echo "arcade: $*" >&2 && exit 1; }
booted() { [ -d /run/systemd/system ]; } # not in the chroot of an image that is being made

check_system() {
    [ "$(id -u)" = 0 ] || fail "installing needs root: sudo make install"
    if ! command -v apt-get >/dev/null || ! command -v systemctl >/dev/null; then
        fail "this needs Raspberry Pi OS, Bookworm or later: elsewhere, use \`make run\`"
    fi
    mkdir -p $home
    exec 9<$home
    flock --nonblock 9 || fail "another install is under way: let it finish"
    [ ! -e $before ] || systemctl start arcade-rollback.service
}

install_packages() {
    local package missing=()
    while read -r package; do
        [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done < <(grep -v '^#' "$source/deploy/packages.txt")
    if [ ${#missing[@]} -gt 0 ]; then
        say "Installing ${missing[*]}"
        apt-get update -qq
        # For `gpio.factory = "lgpio"`. Raspberry Pi OS has it, and PyPI has no wheel for Python 3.13.
        [ -z "$(apt-cache search --names-only '^python3-lgpio$')" ] || missing+=(python3-lgpio)
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            -o DPkg::Lock::Timeout=300 "${missing[@]}" >/dev/null 9<&-
    fi
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "$(python3 --version) is too old: this needs Raspberry Pi OS Bookworm or later"
}

pip_install() {
    "$new/bin/python" -I -m pip install --quiet --use-pep517 --no-cache-dir --disable-pip-version-check "$@"
}

build_release() {
    say "Building $new"
    python3 -m venv --without-pip --system-site-packages "$new"
    # Starting from the old libraries keeps added games, and spares the network and the compiler.
    local libraries=("$new"/lib/python3*)
    local old_libraries=$old/lib/${libraries[0]##*/}
    if [ -n "$old" ] && [ -d "$old_libraries" ]; then
        cp -a "$old_libraries" "$new/lib/"
    elif [ -n "$old" ]; then
        say "Python has changed, so any added games must be installed again"
    fi
    # From a copy, as building would leave root's files in the user's clone.
    mkdir "$new/source"
    cp -r "$source"/{arcade,setup.cfg,pyproject.toml,README.md,LICENSE} "$new/source/"
    # The system's setuptools builds the arcade, with no network. A library that has no wheel for this
    # Pi may need a newer one, so pip is left to fetch that.
    pip_install --no-deps --no-build-isolation "$new/source"
    pip_install --prefer-binary 'gpio-arcade[pi]'
    rm -r "$new/source"
    (cd "$source" && cp -r --parents deploy docs examples ./*.md ./*/README.md "$new/")
    chmod -R a+rX,go-w "$new"
}

install_config() {
    if [ ! -e $config ]; then
        install -D -m 644 "$source/examples/configs/full.toml" $config
    fi
    runuser -u arcade -- "$new/bin/arcade" check $config >/dev/null ||
        fail "the new release did not accept $config, so nothing was replaced"
    lend_settings
}

# The owner's page saves these. Anything else in the folder, such as added games, stays root's.
lend_settings() {
    mkdir -p $settings/sounds
    chown --no-dereference arcade $settings $config
    chown -R arcade $settings/sounds
}

create_user() {
    local group
    for group in gpio i2c spi audio input video arcade; do groupadd --system --force $group; done
    id arcade >/dev/null 2>&1 ||
        useradd --system --gid arcade --home-dir $state --shell /usr/sbin/nologin arcade
    usermod --append --groups gpio,i2c,spi,audio,input,video arcade
}

# It holds names and recordings, which earlier releases left open to everybody.
shut_state() {
    install -d -m 750 $state
    chown -R arcade:arcade $state/
    chmod -R o= $state/
}

# Adds lines under a mark. Only once, so that an upgrade respects whatever the owner has since done to them.
add_once() {
    local mark="# The arcade: $1"
    if ! grep -qF "$mark" $boot; then
        printf '%s\n' '' "$mark" '[all]' "${@:2}" | cat $boot - >$boot.new
        sync $boot.new
        mv $boot.new $boot
        say "From the next boot, $1: sudo reboot"
    fi
}

set_up_boot() {
    local boot=/boot/firmware/config.txt
    if [ ! -f $boot ]; then
        say "There is no $boot, so turn I2C on yourself"
        return
    fi
    # Without it, the Pi's kernel goes on driving the lamps of a program that has crashed.
    add_once 'pins are let go when a program ends' dtparam=strict_gpiod
    grep -qE '^dtoverlay=i2c-gpio.*i2c_gpio_sda=2\b' $boot ||
        add_once 'I2C at 100 kHz' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=100000
}

restart() {
    udevadm control --reload
    udevadm trigger --settle --subsystem-match={gpio,i2c-dev,spidev,pwm}
    [ ! -e /dev/tty10 ] || udevadm trigger --settle /dev/tty10
    systemctl daemon-reload
    systemctl try-restart arcade-network.service
    systemctl restart arcade.service || return
    local pid
    pid=$(systemctl show --value --property MainPID arcade.service)
    sleep 3 # long enough to draw the menu, and to fall over doing it
    [ "$pid" != 0 ] && [ -d "/proc/$pid" ]
}

start_or_go_back() {
    local was
    was=$(systemctl show --value --property ActiveState arcade.service)
    if [ -n "$old" ]; then
        # This waits for the installer's lock, and so acts if the installer is killed or loses its terminal.
        systemd-run --quiet --collect --unit arcade-upgrade \
            flock $home systemctl --no-block start arcade-rollback.service arcade.service
        systemctl stop arcade.service
    fi
    shut_state
    # A release that could not start either is nothing to go back to.
    if [ -n "$old" ] && [[ $was = active || $was = inactive ]]; then keep_way_back "$new"; fi
    switch_to "$new"
    say "Starting the arcade"
    local trouble=
    if restart; then
        [ ! -e $before ] || drop_way_back
    else
        journalctl --unit arcade --lines 15 --no-pager --output cat >&2
        trouble="it is installed, but cannot start yet for the reason above; it will keep trying"
    fi
    if [ -e $before ]; then
        systemctl start arcade-rollback.service
        systemctl start arcade.service || true
        trouble="the new release did not start, so the old one is back, with its scores and its config"
    fi
    [ -z "$old" ] || systemctl stop arcade-upgrade.service
    [ -z "$trouble" ] || fail "$trouble"
}

main() {
    check_system
    trap tidy EXIT
    install_packages
    old=$(readlink $home/current || true)
    new=$(mktemp -d $home/release-XXXXXX)
    build_release
    create_user
    install_config
    set_up_boot
    if booted; then
        start_or_go_back
    else
        shut_state
        switch_to "$new"
    fi
    say "Installed. The config is $config, and \`arcade doctor\` checks the cabinet"
}

[ "${BASH_SOURCE[0]}" != "$0" ] || main
