"""A stall's Wi-Fi, with the real NetworkManager: `make test-wifi`. The file's name keeps it out of `pytest`.

The guest has three simulated radios: the cabinet's, and a phone's and a router's in network namespaces of
their own. The steps share the machine, and run in order.
"""

import json
import os
import re
import shlex
import time
from pathlib import Path

import pytest

from rig.kernel import kernel
from tests.system.image import DRIVERS, SOURCE, make_disk, make_initramfs
from tests.system.qemu import CONFIG, STATE, Guest

PACKAGES = "network-manager wpasupplicant curl iproute2 udhcpc"
RADIO = ("mac80211_hwsim", "ccm", "ctr", "cmac", "gcm", "ghash-generic", "veth")
FIREWALL = (
    "nft_chain_nat",
    "nft_redir",
    "nft_masq",
    "nft_ct",
    "nft_fib_inet",
    "nft_reject_inet",
    "nft_reject_ipv4",
)
CODE, HOME, SECRET, WRONG = "83741920", 'Café "7"; b', r"open; se\same 1", "not the password"
NO_PARTS = "oled = false\narduino = false\naudio = false\n"
START = f'{NO_PARTS}[hotspot]\n[web]\nenabled = true\nowner_code = "{CODE}"\n'
OWN, AT_HOME, WIFI = "http://10.42.0.1", "http://192.168.7.50", "/api/settings/wifi"
PHONE, ROUTER = "ip netns exec phone", "ip netns exec router"
SLOW = 420  # seconds


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    work, linux = tmp_path_factory.mktemp("wifi"), kernel()
    disk = make_disk(os.environ.get("SUITE", "bookworm"), linux, work, PACKAGES, RADIO + FIREWALL)
    guest = Guest(linux.image, make_initramfs(linux, DRIVERS, Path("/bin/busybox"), "/dev/vda", work), disk)
    try:
        guest.boot()
        set_up(guest)
        yield guest
    finally:
        guest.cut_power()
        disk.unlink()


def set_up(pi):
    pi.run("systemctl start NetworkManager && udevadm settle")  # the shell is up before they are
    pi.run("modprobe -r virtio_net")  # a cable would count as a network
    pi.run("nmcli radio wifi off")  # as Raspberry Pi OS has it, until it is given a country
    pi.run("modprobe mac80211_hwsim radios=3 && udevadm settle")
    for n, name in ((1, "phone"), (2, "router")):
        pi.run(f"ip netns add {name} && iw phy phy{n} set netns name {name}")
        pi.run(f"ip netns exec {name} sh -c 'echo 1 >/sys/class/ieee80211/phy{n}/rfkill*/state' || true")
    pi.run("mkdir -p /etc/netns/phone && tee /etc/{,netns/phone/}resolv.conf </dev/null")
    pi.run(f"{ROUTER} ip address add 192.168.7.1/24 dev wlan2")
    leases = "--dhcp-range=192.168.7.50,192.168.7.50 --dhcp-leasefile=/run/leases --pid-file"
    pi.run(f"{ROUTER} dnsmasq --port=0 --no-ping {leases}")
    pi.start_with(START)


def supplicant(pi, who, device, network):
    """It takes the place of the last one. With no `network`, there is none."""
    pid = f"/run/{who}.pid"
    pi.run(f"[ ! -e {pid} ] || kill $(<{pid}); while [ -e {pid} ]; do sleep 1; done")
    if network:
        pi.write(f"/run/{who}.conf", "network={\n" + "\n".join(network) + "\n}\n")
        pi.run(f"ip netns exec {who} wpa_supplicant -B -i {device} -c /run/{who}.conf -P {pid}")


def router(pi, password, *more):
    network = [f"ssid={HOME.encode().hex()}", f'psk="{password}"', "mode=2", "frequency=2412", "proto=RSN"]
    supplicant(pi, "router", "wlan2", password and [*network, "key_mgmt=WPA-PSK", "pairwise=CCMP", *more])


def radio(pi):
    """What the cabinet's radio is, by the kernel's word."""
    said = pi.run("iw dev wlan0 info; ip -4 address show wlan0")
    return "hotspot" if "inet 10.42.0.1/" in said else "home" if "inet 192.168.7.50/" in said else ""


def await_radio(pi, wanted):
    pi.expect(lambda: time.sleep(2) or radio(pi), wanted, SLOW)


def join_the_hotspot(pi):
    await_radio(pi, "hotspot")
    pi.password = json.loads(pi.run(f"cat {STATE}/hotspot.json"))["password"]
    supplicant(pi, "phone", "wlan1", ['ssid="Arcade"', f'psk="{pi.password}"'])
    pi.run(f"{PHONE} udhcpc --interface wlan1 --quit --now --retries 40")


def fetch(pi, url, *options, where=PHONE):
    return pi.run(f"{where} curl -sS -m 60 -b /run/jar -c /run/jar {shlex.join(options)} {url}")


def send(pi, method, path, body):
    assert "error" not in (said := fetch(pi, OWN + path, "-X", method, "-d", json.dumps(body))), said


def status(pi):
    return json.loads(fetch(pi, OWN + WIFI))


def test_with_no_known_network_a_phone_joins_the_hotspot_and_is_led_to_the_page(pi):
    join_the_hotspot(pi)

    assert "nameserver 10.42.0.1" in pi.run(f"{PHONE} cat /etc/resolv.conf")
    probe = "http://portal-check.test/generate_204"
    assert fetch(pi, probe, "-o", "/dev/null", "-w", "%{http_code} %{redirect_url}") == f"302 {OWN}/"
    assert "<html" in fetch(pi, probe, "--location")
    assert pi.run(f"grep CapBnd /proc/{pi.unit('MainPID')}/status").endswith("0" * 16)


def test_guests_reach_the_pages_and_nothing_else(pi):
    """A server on the Pi stands for SSH, and one behind a cable for the school's network."""
    pi.run("ip netns add school && ip link add cable type veth peer name cable netns school")
    pi.run("ip address add 192.168.9.1/24 dev cable && ip link set cable up")
    pi.run("ip -n school address add 192.168.9.2/24 dev cable && ip -n school link set cable up")
    for where in ("", "ip netns exec school"):
        pi.run(f"systemd-run {where} python3 -m http.server --directory /srv 2222")
    others = ("10.42.0.1:2222", "192.168.9.1:2222", "192.168.9.2:2222")
    for address in others:
        pi.expect(lambda address=address: pi.attempt(f"curl -sS http://{address}")[0], 0)

    for address in others:
        assert pi.attempt(f"{PHONE} curl -sS -m 20 http://{address}")[0] == 7  # it cannot connect
    assert "<html" in fetch(pi, f"{OWN}:8422")
    assert "Only the owner" in fetch(pi, OWN + WIFI)
    assert "Permission denied" in pi.attempt("runuser -u nobody -- dd of=/run/arcade-network count=0")[1]
    pi.run("ip netns delete school; ip link delete cable")


def test_a_wrong_password_brings_the_hotspot_back_and_says_so(pi):
    router(pi, SECRET)
    send(pi, "POST", "/api/session", {"code": CODE})
    pi.expect(lambda: send(pi, "POST", f"{WIFI}/look", {}) or time.sleep(10) or status(pi)["seen"], [HOME])

    send(pi, "PUT", WIFI, {"name": HOME, "password": WRONG})

    await_radio(pi, "")
    join_the_hotspot(pi)
    pi.expect(lambda: [status(pi)[key] for key in ("failed", "why")], [HOME, "password"])
    assert pi.run("ls /etc/NetworkManager/system-connections") == ""


def test_the_right_one_moves_the_cabinet_to_a_hidden_network_where_port_80_is_enough(pi):
    router(pi, SECRET, "ignore_broadcast_ssid=1")

    send(pi, "PUT", WIFI, {"name": HOME, "password": SECRET, "hidden": True})

    await_radio(pi, "home")
    pi.expect(lambda: pi.attempt("ls /etc/NetworkManager/system-connections/arcade-*n")[0], 0)
    assert "<html" in fetch(pi, AT_HOME, where=ROUTER)
    assert "only its own pages" in fetch(pi, AT_HOME, "-H", "Host: elsewhere.test", where=ROUTER)


def test_a_router_that_comes_up_late_is_joined_but_not_during_a_night(pi):
    router(pi, "")
    join_the_hotspot(pi)
    night = {"kind": "points", "games": ["moles"], "names": "Ada\nBo", "seats": 1, "tries": 1}
    send(pi, "POST", "/api/night", night)
    time.sleep(10)

    router(pi, SECRET)
    time.sleep(75)
    assert radio(pi) == "hotspot"

    send(pi, "DELETE", "/api/night", {})
    await_radio(pi, "home")


def test_it_comes_back_after_network_manager_has_given_up_on_a_handshake(pi):
    pi.start_with(START.replace("[hotspot]", ""))
    since = pi.run("date +@%s")
    router(pi, WRONG)
    pi.expect(lambda: "no-secrets" in pi.run(f"journalctl -u NetworkManager --since {since}"), limit=SLOW)

    router(pi, SECRET)

    await_radio(pi, "home")


def test_no_password_is_in_a_log_a_backup_or_a_page(pi):
    fetch(pi, f"{AT_HOME}/api/session", "-d", json.dumps({"code": CODE}), where=ROUTER)
    paths = ("/", "/tv", "/api/tables", "/api/settings", WIFI, "/api/settings/doctor")
    said = [fetch(pi, AT_HOME + path, "--fail", where=ROUTER) for path in paths]
    fetch(pi, f"{AT_HOME}/api/backup", "--fail", "-o", "/run/backup", where=ROUTER)
    said += [pi.run(f"journalctl --all; cat /run/backup {CONFIG} | tr -d '\\0'")]

    assert not re.search("|".join(map(re.escape, [pi.password, WRONG, SECRET[:8]])), "".join(said))


def test_another_server_gets_port_80_and_removal_leaves_no_rule(pi):
    pi.run("systemd-run --unit other python3 -m http.server --directory /srv 80")
    pi.expect(lambda: "Directory listing" in fetch(pi, AT_HOME, where=ROUTER))
    assert "Directory listing" not in fetch(pi, f"{AT_HOME}:8422", "--fail", where=ROUTER)

    pi.run("systemctl stop other && systemctl restart arcade-network")
    pi.expect(lambda: "redirect to :8422" in pi.run("nft list ruleset"))
    pi.run(f"make -C {SOURCE} uninstall")

    assert "arcade" not in pi.run("nft list tables; systemctl list-sockets --no-pager")
    assert radio(pi) == "home"
    log = pi.run("journalctl --unit arcade-network --no-pager")
    assert "Failed with result" not in log, log
