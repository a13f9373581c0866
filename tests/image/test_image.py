"""The parts of `make image` that need neither root nor an emulator. `make test-pi` tries the whole."""

import gzip
import lzma
import struct
import tomllib
import zipfile

import pytest

from image.appliance import check_is_unused, for_the_image
from image.chroot import PROJECT
from image.disk import unpack
from image.manifest import System, manifest, system_in
from image.tools import Refusal

TABLE = struct.pack("<4xB3xII4xB3xII32x", 0x0C, 8, 8, 0x83, 16, 6000)
BASE = (bytes(446) + TABLE + b"\x55\xaa" + b"data").ljust(6016 * 512, b"\0")


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


@pytest.fixture
def root(tmp_path):
    put(tmp_path, {"etc/shadow": "root:*:1::\npi:!:1::\n", "etc/machine-id": "uninitialized\n"})
    put(
        tmp_path,
        {"usr/lib/os-release": 'NAME="Debian"\nVERSION_CODENAME=trixie\n', "usr/bin/dpkg": "\x7fELF\2"},
    )
    return tmp_path


@pytest.mark.parametrize("name", ["base.img", "base.img.XZ", "base.img.gz", "base.zip"])
def test_a_base_is_copied_whole_however_it_is_packed(tmp_path, name):
    base = tmp_path / name
    if name.endswith(".zip"):
        with zipfile.ZipFile(base, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("README", "Hello")
            archive.writestr("base.img", BASE)
    else:
        base.write_bytes({".XZ": lzma.compress, ".gz": gzip.compress}.get(base.suffix, bytes)(BASE))

    unpack(base, tmp_path / "copy")

    assert (tmp_path / "copy").read_bytes() == BASE


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cut.img", BASE[:-512], "download it again"),
        ("cut.img.gz", gzip.compress(BASE)[:-100], "download it again"),
        ("page.img.xz", b"<html>Not found</html>", "download it again"),
        ("other.img", bytes(4096), "not a Raspberry Pi OS image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_base_is_refused_with_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)

    with pytest.raises(Refusal, match=cause):
        unpack(tmp_path / name, tmp_path / "copy")


@pytest.mark.parametrize(
    ("name", "text", "what"),
    [
        ("etc/shadow", "root:*:1::\npi:$y$j9T$salt$hash:1::\n", "a password"),
        ("etc/machine-id", "0123456789abcdef" * 2, "a machine id"),
        ("etc/ssh/ssh_host_ed25519_key", "", "an SSH key"),
        ("var/lib/arcade/arcade.db", "", "scores"),
    ],
)
def test_a_base_that_has_been_used_is_refused(root, name, text, what):
    check_is_unused(root)
    put(root, {name: text})

    with pytest.raises(Refusal, match=what):
        check_is_unused(root)


def test_the_images_config_differs_from_the_installers_only_in_what_it_turns_on():
    text = (PROJECT / "examples/configs/full.toml").read_text()
    wanted = tomllib.loads(text) | {"keyboard": True, "hdmi": True, "hotspot": True}
    wanted.setdefault("web", {})["enabled"] = True
    wanted["audio"]["folder"] = "sounds"

    assert tomllib.loads(for_the_image(text)) == wanted


def test_only_a_base_with_cloud_init_is_offered_its_format(root):
    assert system_in(root) == ("trixie", 64, "systemd")

    put(root, {"usr/bin/cloud-init": "", "boot/firmware/user-data": ""})

    assert system_in(root).init_format == "cloudinit-rpi"


def test_the_manifest_has_what_imagers_schema_requires_and_a_board_for_each_tag(tmp_path):
    (image := tmp_path / "my card.img").write_bytes(b"12345")

    listing = manifest(image, "ab" * 32, System("trixie", 64, "systemd"))

    (entry,) = listing["os_list"]
    required = (
        "name description icon url extract_size extract_sha256 image_download_size release_date devices"
    )
    assert entry.keys() == {*required.split(), "init_format"}
    assert (entry["url"], entry["extract_size"]) == (f"file://{tmp_path}/my%20card.img", 5)
    tags = [tag for board in listing["imager"]["devices"] for tag in board["tags"]]
    assert tags == entry["devices"] == ["pi5-64bit", "pi4-64bit", "pi3-64bit"]
