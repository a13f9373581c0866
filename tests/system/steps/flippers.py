"""The flippers' relay, when the daemon has no chance to switch it off."""

LINE = "/run/header/sim_gpio17"
NO_RESTART = "/run/systemd/system/arcade.service.d/no-restart.conf"


def test_the_unit_switches_the_relay_off_after_a_kill(borrowed):
    pi = borrowed
    # A new daemon would switch it off too, and so hide a unit that does not.
    pi.run(f"mkdir -p $(dirname {NO_RESTART})")
    pi.write(NO_RESTART, "[Service]\nRestart=no\n")
    pi.run("systemctl daemon-reload")
    try:
        pi.start_with("rgb = false\nlamps.flippers = 17\n")
        pi.await_status("Waiting for a player")
        assert pi.run(f"cat {LINE}/value") == "0"
        pi.tap("launch")
        pi.expect(lambda: pi.run(f"cat {LINE}/value"), "1")
        # A simulated line falls back to its pull when it is let go. So this one stays high, as a Pi's can.
        pi.run(f"echo pull-up > {LINE}/pull")

        pi.run(f"kill -KILL {pi.unit('MainPID')}")

        pi.expect(lambda: pi.unit("ActiveState"), "failed")
        assert pi.run(f"cat {LINE}/value") == "0"
    finally:
        pi.run(f"rm {NO_RESTART} && systemctl daemon-reload && systemctl reset-failed arcade")
