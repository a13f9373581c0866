"""Upgrades that migrate the store and never start. They fall over, or lose their installer or their power."""

import pytest

from tests.system.image import SOURCE
from tests.system.qemu import CONFIG, STATE

SETTINGS = "# Class 7B\noled = false\narduino = false\naudio = false"
NEXT_SCHEMA = """
MIGRATIONS.append("CREATE TABLE next_release (id INTEGER)")
"""
NEXT_DAEMON = """
def run(args, stop):
    from arcade.storage.database import Database

    database = Database(args.state_dir / "arcade.db")
    newest = database.newest(1)[0]
    if newest.score != {score}:
        database.write([newest._replace(id=newest.id + 1, score={score}, rank_key=-{score}.0)], dict())
    SYSTEM_CONFIG.write_text("only_the_next_release = true")
    (args.state_dir / "lesson.txt").rename(args.state_dir / "next-release.txt")
    __import__("os").sync()
    log.warning("migrated from %s, and took {score}", database.version)
    {end}
"""
# The real installer but for pip's work, which takes an emulated processor minutes.
QUICK_INSTALLER = f"""
. {SOURCE}/deploy/install.sh
build_release() {{
    cp -a "$old/." "$new"
    sed -i "s|$old|$new|" "$new/bin/arcade"
    cp -r /tmp/next/. "$new"/lib/python3*/site-packages/arcade
}}
echo $$ >/run/installer.pid
main
"""


@pytest.fixture(scope="module")
def cabinet(borrowed):
    borrowed.run(f"runuser -u arcade -- sh -c 'echo kept >{STATE}/lesson.txt'")
    borrowed.start_with(SETTINGS)
    play(borrowed)
    return borrowed


def play(pi):
    count = len(pi.scores())
    pi.await_status("Waiting for a player")
    pi.tap("launch")
    pi.await_status("Playing Pinball")
    pi.tap("target1", "drain")
    pi.expect(lambda: len(pi.scores()), count + 1)


def write_next_release(pi, score, end):
    """It takes one score of its own before its end, as a release may in its first seconds."""
    pi.run("rm -rf /tmp/next && mkdir -p /tmp/next/{storage,appliance}")
    daemon = NEXT_DAEMON.format(score=score, end=end)
    for name, more in {"storage/schema.py": NEXT_SCHEMA, "appliance/daemon.py": daemon}.items():
        pi.write("/tmp/more", more)
        pi.run(f"cat {SOURCE}/arcade/{name} /tmp/more >/tmp/next/{name}")


def store_version(pi):
    return int(pi.run(f"od -An -tu4 --endian=big -j60 -N4 {STATE}/arcade.db"))  # SQLite's user_version


def assert_it_plays_as_before(pi, release, scores):
    pi.await_status("Waiting for a player")
    assert "store" not in pi.unit("StatusText")
    assert pi.run("readlink /opt/arcade/current") == release
    assert pi.run("echo /opt/arcade/*") == f"/opt/arcade/current {release}"
    assert pi.run(f"cat {CONFIG}") == SETTINGS
    assert pi.run(f"cat {STATE}/lesson.txt && ! ls {STATE} | grep -e next -e version -e damaged") == "kept"
    assert pi.scores() == scores
    play(pi)
    assert set(pi.scores()) >= set(scores)


def test_an_upgrade_that_fails_after_its_migration_gives_way_to_the_old_release(cabinet):
    pi = cabinet
    old, version = pi.run("readlink /opt/arcade/current"), store_version(pi)
    write_next_release(pi, 7, "raise SystemExit(3)")
    pi.run(f"cp -r {SOURCE} /tmp/clone && cp -r /tmp/next/. /tmp/clone/arcade")
    pi.start_upgrade("make --silent -C /tmp/clone install")
    play(pi)  # on the old release, while the new one is built
    scores = pi.scores()

    status, said = pi.end_of_upgrade()

    assert status != 0
    assert "the old one is back" in said
    assert f"migrated from {version}, and took 7" in pi.log()
    assert store_version(pi) == version
    assert_it_plays_as_before(pi, old, [*(row for row in scores if row[1] != 7), ("pinball", 7)])


def kill_the_installer(pi):
    pi.run(
        "installer=$(</run/installer.pid); kill -9 $installer $(</proc/$installer/task/$installer/children)"
    )
    pi.expect(lambda: pi.attempt("test -e /opt/arcade/before")[0], 1)


def pull_the_plug(pi):
    pi.cut_power()
    pi.boot()


@pytest.mark.parametrize(("blow", "score"), [(kill_the_installer, 5), (pull_the_plug, 3)])
def test_an_upgrade_that_is_cut_short_after_its_migration_is_undone(cabinet, blow, score):
    pi = cabinet
    old, version, scores = pi.run("readlink /opt/arcade/current"), store_version(pi), pi.scores()
    write_next_release(pi, score, "while not stop.asked: time.sleep(1)")
    pi.write("/tmp/install.sh", QUICK_INSTALLER)
    pi.start_upgrade("bash /tmp/install.sh")
    pi.run(f"until [ -e {STATE}/next-release.txt ] || [ -e /run/upgrade.status ]; do sleep 2; done")
    pi.await_log(f"and took {score}")
    assert store_version(pi) == version + 1

    blow(pi)

    assert_it_plays_as_before(pi, old, [*scores, ("pinball", score)])
