# Changing from one release to another, and back. For install.sh and arcade-rollback.service.
#
# A new release may change the store and the config so that the old one cannot read them, so they are
# copied first. While that copy exists the upgrade is not done, and whatever ends it, the copy goes back.
set -euo pipefail
shopt -s nullglob
umask 022
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

home=/opt/arcade
settings=/etc/arcade
state=/var/lib/arcade
before=$home/before
scrap=$home/scrap # the copy, while it is being made or deleted

# Copies files into a folder. A power cut leaves each one old or new, and never empty.
put() {
    local folder=$1 file
    for file in "${@:2}"; do
        install -D -m 644 "$file" "$folder/.next"
        sync "$folder/.next"
        mv "$folder/.next" "$folder/${file##*/}"
    done
}

switch_to() {
    put /etc/systemd/system "$1"/deploy/systemd/*
    put /etc/udev/rules.d "$1"/deploy/*.rules
    put /etc/systemd/journald.conf.d "$1"/deploy/*-journal.conf
    put /etc/systemd/system.conf.d "$1"/deploy/*-watchdog.conf
    ln -sfn $home/current/bin/arcade /usr/local/bin/arcade
    sync # a power cut must never find `current` pointing at files that were not yet written
    ln -sfn "$1" $home/next
    mv -T $home/next $home/current
    systemctl --quiet --no-reload enable arcade.service arcade-card.service
    sync
}

# All but the recordings, which are large and which no release rewrites. The arcade must have stopped.
keep_way_back() {
    local deploy=$1/deploy
    put /etc/systemd/system "$deploy/systemd/arcade-rollback.service"
    systemctl --quiet --no-reload enable arcade-rollback.service
    rm -rf $scrap
    install -D -t $scrap "$deploy"/{releases.sh,carry_scores.py}
    cp -P $home/current $scrap/release
    cp -a $settings/. $scrap/settings
    install -d -m 700 -o arcade $scrap/state
    find $state/ -mindepth 1 -maxdepth 1 ! -name recordings -exec cp -a -t $scrap/state {} +
    sync
    mv -T $scrap $before
    sync
}

drop_way_back() {
    mv -T $before $scrap
    sync
}

# The copy is whole until the end, so this can be cut short and run again.
roll_back() {
    systemctl stop arcade.service
    systemctl stop arcade-network.service || true # the old release starts its own, if it has one
    runuser -u arcade -- python3 -I $before/carry_scores.py {$state,$before/state}/arcade.db ||
        echo "no scores could be taken from the new release's store"
    find $state/ -mindepth 1 -maxdepth 1 ! -name recordings -exec rm -rf {} +
    find $before/state -mindepth 1 -maxdepth 1 -exec cp -a -t $state {} +
    find $settings/ -mindepth 1 -delete
    cp -a $before/settings/. $settings
    switch_to "$(readlink $before/release)"
    drop_way_back
    tidy
    systemctl daemon-reload
    systemctl --no-block start arcade.service
    echo "the upgrade was not completed, so the old release is back"
}

# Only the release that is in use is left, and the one to go back to.
tidy() {
    local release
    for release in "$home"/release-* $scrap; do
        [ "$release" -ef $home/current ] || [ "$release" -ef $before/release ] || rm -rf "$release"
    done
}
