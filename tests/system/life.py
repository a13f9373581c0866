"""One cabinet's life, from its first boot to its upgrade: `make test-system`.

The steps share a machine and run in order, followed by the files in steps/ and then by removal.py.
The files' names keep them out of a plain `pytest`.
"""

from tests.system.image import SOURCE
from tests.system.qemu import AS_A_USER, CONFIG, IN_THE_GROUP, STATE


def test_it_boots_into_the_arcade_as_a_confined_user_with_no_network_bus_or_card(pi):
    pi.await_status("Waiting for a player; not working: oled, arduino, audio")

    process = pi.run(f"cat /proc/{pi.unit('MainPID')}/status").split()
    assert process[process.index("Uid:") + 1] == pi.run("id -u arcade") != "0"
    assert process[process.index("CapBnd:") + 1] == "0" * 16
    assert process[process.index("Umask:") + 1] == "0027"
    pi.expect(lambda: "SCHED_FIFO" in pi.run(f"chrt --pid {pi.unit('MainPID')}"))
    assert pi.unit("ActiveState") == "active"
    assert "network" not in pi.unit("After").replace("arcade-network.socket", "")
    assert "pin factory gpiod" in pi.log("--priority info..info")
    assert "oled is not working" in pi.log("--priority warning..warning")
    assert pi.run("systemd-analyze verify --man=no /etc/systemd/system/arcade*") == ""
    pi.run("systemd-analyze security --threshold=25 arcade")


def test_two_installs_turned_i2c_on_once_for_every_model(pi):
    boot = pi.run("cat /boot/firmware/config.txt")

    assert "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=100000" in boot
    assert boot.count("i2c_arm_baudrate") == boot.count("otg_mode=1") == 1
    assert boot.count("[all]\ndtparam=strict_gpiod") == 1


def test_the_manual_comes_with_what_it_links_to(pi):
    pi.run(
        "cd /opt/arcade/current/docs && ls ../examples/configs/hoops.toml ../{CHANGELOG,firmware/README}.md"
    )


def test_systemd_is_to_feed_the_hardware_watchdog(pi):
    assert pi.run("systemctl show --value --property RuntimeWatchdogUSec") == "1min"


def test_pinball_is_played_through_kernel_edges_and_the_services_group_reads_the_score(pi):
    pi.tap("launch")
    pi.await_status("Playing Pinball")
    pi.tap(*["target1"] * 4)
    pi.expect(pi.lamps, ["green", "blue", "yellow"])
    pi.tap("drain")

    pi.expect(lambda: len(pi.scores()), 1)
    ((game, pi.score),) = pi.scores()
    assert game == "pinball"
    assert pi.score > 100 + 200 + 300 + 1000  # and a point for each 100 ms


def test_the_state_is_shut_to_an_ordinary_user_who_is_told_so(pi):
    assert "Permission denied" in pi.attempt(f"{AS_A_USER} ls {STATE}")[1]
    assert "Permission denied" in pi.attempt(f"{AS_A_USER} cat {STATE}/arcade.db")[1]
    assert pi.run(f"find {STATE} -perm /o=rwx") == ""
    pi.run(f"{IN_THE_GROUP} cat {STATE}/recordings/*")

    status, said = pi.attempt(f"{AS_A_USER} arcade scores")
    doctor = pi.attempt(f"{AS_A_USER} arcade doctor")[1]

    assert status == 1
    assert said.startswith("arcade: ")
    assert "sudo" in said
    assert "group" in said
    assert f"not read, since {STATE} is closed to you" in doctor
    assert "cannot be written" not in doctor
    assert '"audio"' in pi.run(f"{AS_A_USER} cat /run/arcade/condition.json")  # which the doctor reads


def test_the_daemon_may_write_its_settings_but_not_the_added_games(pi):
    pi.run("install -d -o arcade /etc/arcade/games && systemctl restart arcade")
    inside = f"nsenter --mount --target {pi.unit('MainPID')} setpriv --reuid arcade"

    pi.run(f"{inside} touch {CONFIG} /etc/arcade/sounds/new.wav && rm /etc/arcade/sounds/new.wav")

    assert "Read-only" in pi.attempt(f"{inside} touch /etc/arcade/games/new.py")[1]
    assert "busy" in pi.attempt(f"{inside} mv /etc/arcade/games /etc/arcade/old")[1]


def test_a_second_daemon_is_told_that_one_is_running(pi):
    status, said = pi.attempt(f"{AS_A_USER} arcade run")

    assert status == 1
    assert said.startswith("arcade: already running")


def test_a_bad_config_waits_to_be_mended(pi):
    pi.run(f"echo 'oled.buss = 0' > {CONFIG} && systemctl restart arcade")
    pi.await_status(f"Cannot start: {CONFIG}: line 1: oled.buss is not a key: did you mean bus?")

    pi.run(f"printf 'arduino = false\\noled.bus = 0\\nmenu.initials_idle_s = 5\\n' > {CONFIG}")

    pi.await_status("Waiting for a player")
    assert pi.log("--priority err").count("did you mean bus?") == 1


def test_a_bus_and_a_card_that_appear_later_work_inside_the_sandbox(pi):
    pi.await_status("Waiting for a player; not working: oled, audio")

    pi.run("modprobe i2c-stub chip_addr=0x3c && modprobe snd-dummy")

    pi.expect(lambda: pi.unit("StatusText"), "Waiting for a player")
    # Mixing takes most of an emulated processor, so the later steps do without.
    pi.run(f"echo 'audio = false' >> {CONFIG}")


def test_the_watchdog_recovers_a_hung_daemon(pi):
    assert pi.unit("NRestarts") == "0"
    hung = pi.unit("MainPID")

    pi.run(f"kill -STOP {hung}")

    pi.await_log("Watchdog timeout")
    pi.expect(lambda: pi.unit("MainPID") not in (hung, "0") and pi.unit("SubState") == "running")
    assert "machine.py" in pi.log()  # where it hung


def test_a_power_cut_in_mid_yut_loses_neither_the_game_nor_the_scores(pi):
    pi.run("sleep 7")  # until the pinball score's signing, which a restart may offer again, has lapsed
    pi.tap("blue", "blue", "blue", "green")
    pi.await_status("Playing Yut Nori")
    pi.tap("black")  # skips the show
    pi.expect(lambda: {tuple(pi.lamps()) for _ in range(5)}, {("red",)})
    pi.tap("blue", "blue", "blue", "blue", "black", "blue", "black")  # red is home, and green has one
    pi.expect(pi.lamps, ["blue"])
    pi.run("sleep 3")  # the promise is 250 ms, on a real CPU; nothing here syncs the disk

    pi.cut_power()
    pi.boot()

    assert "recovery" in pi.run("dmesg | grep EXT4")
    pi.await_status("Waiting for a player")
    pi.tap("green")
    pi.expect(pi.lamps, ["blue"])
    pi.tap("black")
    pi.expect(pi.lamps, ["yellow"])
    pi.run("sleep 0.4")  # or it would be a double tap
    pi.tap("black")
    pi.expect(pi.lamps, ["green"])  # red, who had finished, is skipped
    assert pi.scores() == [("pinball", pi.score)]


def test_the_log_of_the_hang_outlasted_the_power_cut(pi):
    assert "Watchdog timeout" in pi.log("--boot -1")


def test_stopping_darkens_the_lamps_and_exits_with_0(pi):
    pi.run("systemctl stop arcade")

    assert (pi.unit("Result"), pi.unit("ExecMainStatus"), pi.lamps()) == ("success", "0", [])


def test_it_plays_on_a_read_only_disk(pi):
    pi.run("mount --bind -o ro /var /var && systemctl start arcade")
    pi.await_log("the score store is not working")
    pi.tap("launch")

    pi.await_status("Playing Pinball")
    assert "already running" in pi.attempt(f"{AS_A_USER} arcade run")[1]
    pi.run("systemctl stop arcade && umount --lazy /var && systemctl start arcade")


def test_an_upgrade_runs_the_new_code_and_keeps_the_config_the_scores_and_added_games(pi):
    config = pi.run(f"cat {CONFIG}")
    pi.run(f"""echo 'log.info("the next release")' >> {SOURCE}/arcade/appliance/daemon.py""")
    pi.run(f"chmod -R o+rX {STATE}")  # as earlier releases left it

    pi.start_upgrade()
    status, said = pi.end_of_upgrade()

    assert status == 0, said
    pi.expect(lambda: "Hot Potato" in pi.log().partition("the next release")[2])
    assert pi.run(f"cat {CONFIG}") == config
    assert pi.scores() == [("pinball", pi.score)]
    assert pi.run("echo /opt/arcade/*") == f"/opt/arcade/current {pi.run('readlink /opt/arcade/current')}"


def test_the_upgrade_shut_the_files_that_had_been_left_open(pi):
    assert pi.run(f"find {STATE} -perm /o=rwx") == ""


def test_the_service_menu_shuts_the_machine_down_cleanly(pi):
    pi.tap("red", "blue")  # forgets the Yut game
    pi.tap("red", "green")  # the menu's last entry is Service
    pi.tap("red", "green", "blue")  # and its last is Shut down: Yes

    pi.send("tap 6")
    pi.wait_until_off()

    assert "reboot: Power down" in pi.console.read_text(errors="replace")
    pi.boot()
    assert "recovery" not in pi.run("dmesg | grep EXT4")
    pi.await_status("Waiting for a player")
