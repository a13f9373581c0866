"""The way through the screens of the cabinet's own Wi-Fi."""

from arcade.services.wifi import NO_ANSWER, NOT_FOUND, WRONG_PASSWORD, Welcome, WifiStatus


def tour_the_hotspot(walker):
    with walker.cabinet() as bench:
        wifi = bench.machine.services.wifi
        wifi.welcome = Welcome("ARCADE", "WX3467MN")
        bench.machine.go(bench.machine.flow.menu())
        walker.go_to("Wi-Fi")
        walker.press("green")
        for why in (WRONG_PASSWORD, NOT_FOUND, NO_ANSWER):
            wifi.status = WifiStatus(failed="FRITZ 7590", why=why)
            walker.page_through()
        wifi.welcome = None
        walker.press("blue")
