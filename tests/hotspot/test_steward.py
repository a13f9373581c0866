"""What the one radio does, on virtual time. radios.py has the same stories with the real NetworkManager."""

import json

import pytest

from arcade.appliance.card.wifi import Network
from arcade.appliance.network.firewall import NO_RULES, Firewall, others_ports
from arcade.appliance.network.radio import Known, Sight, names_in
from arcade.appliance.network.steward import Steward
from arcade.appliance.network.wish import Wish, read_wish

OWN, HOME = Network("Arcade", "made-up-1", ""), Network("Home", "sesame123", "")
MINUTE = 60


class Hall:
    """It stands in for the radio. Its NetworkManager has given up, and so joins nothing by itself."""

    def __init__(self, *known):
        self.kept, self.routers = {network.name: network for network in known}, []
        self.on, self.now, self.closings = "", 0, 0
        self.is_off = self.is_wired = self.is_guarded = self.guests = False
        self.can_scan, self.uuid = True, ""
        self.wish = Wish(8422, OWN)
        self.steward = Steward(self, lambda: self.now)

    def wait(self, seconds, **changes):
        self.wish, end = self.wish._replace(**changes), self.now + seconds
        while self.now < end:
            self.steward.step(self.wish)
            assert self.is_guarded == isinstance(self.on, Network)
            self.wish, self.now = self.wish._replace(join=None), self.now + 5
        return self.on

    def sight(self):
        is_hosting = isinstance(self.on, Network)
        if not is_hosting and self.on not in [router.name for router in self.routers]:
            self.on = ""
        return Sight("wlan0", self.is_off, is_hosting, False, "" if is_hosting else self.on, self.is_wired)

    def switch_on(self):
        self.is_off = False

    def known(self):
        return [Known(self.uuid or network.uuid, name, network.hidden) for name, network in self.kept.items()]

    def scan(self):
        return [router.name for router in self.routers if not router.hidden] if self.can_scan else None

    def has_guests(self):
        return self.guests

    def rejoin(self, known):
        return not self.join(self.kept[known.name])

    def join(self, network):
        if network not in self.routers:
            self.on = ""
            return "password"
        self.on, self.kept[network.name] = network.name, network
        return ""

    def host(self, network):
        assert self.is_guarded
        self.on = network
        return True

    def stop_hosting(self):
        self.on, self.closings = "", self.closings + 1

    def guard(self, port, is_hosting):
        assert is_hosting or not isinstance(self.on, Network)
        self.is_guarded = is_hosting


def test_the_hotspot_opens_after_a_minute_with_the_radio_off_and_stays_open():
    hall = Hall(HOME)
    hall.is_off = True

    assert [hall.wait(55), hall.wait(10), hall.wait(600 * MINUTE), hall.closings] == ["", OWN, OWN, 0]


def test_it_follows_its_keys():
    hall, other = Hall(), OWN._replace(password="another one")

    assert [hall.wait(70), hall.wait(5, hotspot=other), hall.wait(5, hotspot=None)] == [OWN, other, ""]


def test_a_cable_is_a_network():
    hall = Hall()
    assert hall.wait(70) == OWN
    hall.is_wired = True
    assert hall.wait(10 * MINUTE) == ""
    hall.is_wired = False
    assert [hall.wait(50), hall.wait(20)] == ["", OWN]


@pytest.mark.parametrize("hotspot", [OWN, None])
def test_a_router_that_comes_up_late_is_joined_and_a_short_absence_opens_nothing(hotspot):
    hall = Hall(HOME)
    hall.guests = True
    hall.wait(5 * MINUTE, hotspot=hotspot)
    hall.routers = [HOME]
    assert hall.wait(35) == "Home"
    hall.routers = []
    assert hall.wait(50) == ""


@pytest.mark.parametrize(("end", "minutes"), [("", 0), ("played", 9)])
def test_a_night_keeps_the_hotspot_until_it_is_ended_or_its_prizes_are_given(end, minutes):
    hall = Hall(HOME)
    hall.guests = True
    hall.wait(70, night="running")
    hall.routers, hall.is_wired, hall.guests = [HOME], True, False  # a phone in a pocket may drop off

    assert hall.wait(180 * MINUTE) == hall.wait(minutes * MINUTE, night=end) == OWN
    assert hall.closings == 0
    assert hall.wait(2 * MINUTE) == "Home"


def test_a_night_whose_router_restarts_goes_back_to_it():
    hall = Hall(HOME)
    assert hall.wait(3 * MINUTE, night="running") == OWN
    hall.routers = [HOME]

    assert hall.wait(35) == "Home"


def test_with_no_hotspot_a_network_that_the_owner_made_and_left_is_not_joined():
    hall = Hall(HOME)
    hall.routers, hall.uuid = [HOME], "made with nmcli"

    assert hall.wait(60 * MINUTE, hotspot=None) == ""
    assert hall.wait(35, hotspot=OWN) == "Home"


def test_nobody_is_led_to_another_users_server_and_port_80_is_left_to_one_that_has_had_it():
    row = "   0: 00000000:{:04X} 00000000:0000 0A 00000000:00000000 00:00000000 00000000 {:5} 0 1234 1\n"
    taken = others_ports(row.format(8422, 999) + row.format(5900, 1000), 999)
    firewall = Firewall()

    assert "dport 80 redirect to :8422" in firewall.rules(8422, "", taken)
    assert "5900" not in (rules := firewall.rules(5900, "wlan0", taken))
    assert "chain guests" in rules
    assert firewall.rules(8422, "", taken | {80}) == firewall.rules(8422, "", taken) == NO_RULES


@pytest.mark.parametrize("is_hidden", [True, False])
def test_a_network_that_cannot_be_seen_is_tried_only_while_no_guest_would_be_thrown_off(is_hidden):
    hall = Hall(home := HOME._replace(hidden=is_hidden))
    hall.guests, hall.can_scan = True, is_hidden
    hall.wait(70)
    hall.routers = [home]

    assert (hall.wait(60 * MINUTE), hall.closings) == (OWN, 0)
    hall.guests = False
    assert hall.wait(MINUTE) == "Home"


def test_a_router_with_a_new_password_leaves_the_owner_ten_minutes_at_a_time_to_type_it():
    hall = Hall(HOME)
    hall.routers, hall.guests = [HOME._replace(password="changed 1")], True

    assert (hall.wait(10 * MINUTE), hall.closings) == (OWN, 0)
    assert (hall.wait(10 * MINUTE), hall.closings) == (OWN, 1)


def test_a_wrong_password_brings_back_what_there_was_and_says_so():
    hall, wrong = Hall(), HOME._replace(password="mistyped1")
    hall.routers = [HOME]
    hall.wait(70)

    assert hall.wait(5, join=wrong) == OWN
    assert (hall.steward.status.failed, hall.steward.status.why) == ("Home", "password")
    assert hall.wait(5, join=HOME, night="running") == "Home"
    assert hall.steward.status.failed == ""
    assert hall.wait(5, join=wrong) == "Home"


def test_a_wish_comes_through_whole():
    wish = Wish(8422, OWN, "running", True, Network('Café "7"', "", "", True))

    assert read_wish(json.dumps(wish).encode()) == wish


@pytest.mark.parametrize(
    "wish",
    [
        Wish(22),
        Wish("8422 accept"),
        Wish(0, OWN),
        Wish(8422, OWN._replace(password="")),
        Wish(8422, OWN._replace(name="a\n[ipv4]")),
        Wish(join=HOME._replace(password="sesame123\nkey-mgmt=none")),
        Wish(join=HOME._replace(name="한" * 11)),
        Wish(join=HOME._replace(name="\ud800")),
        Wish(join=HOME._replace(country="GB")),
        {},
    ],
)
def test_root_takes_nothing_else(wish):
    with pytest.raises(ValueError, match=r"no |needs"):
        read_wish(json.dumps(wish).encode())


def test_a_scan_gives_each_name_once_with_the_strongest_first():
    heard = [(-70, r"Caf\xc3\xa9\x5c"), (-30, r"\x00\x00"), (-80, "Home"), (-20, ""), (-40, "Home")]
    entry = "BSS 02:00:00:00:02:00(on wlan0)\n\tsignal: {}.00 dBm\n\tlast seen: 0 ms ago\n\tSSID: {}\n"

    assert names_in("".join(entry.format(*each) for each in heard)) == ["Home", "Café\\"]
