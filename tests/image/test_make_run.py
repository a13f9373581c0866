"""What `make run` would install, on a Pi and elsewhere."""

import subprocess

import pytest

from image.chroot import PROJECT


@pytest.mark.parametrize(
    ("model", "is_pi"), [(b"Raspberry Pi 4 Model B Rev 1.4\0", True), (b"Other\0", False)]
)
def test_only_a_pi_gets_the_library_for_its_pins(tmp_path, model, is_pi):
    (tmp_path / "model").write_bytes(model)
    command = ["make", "--dry-run", "run", f"MODEL={tmp_path}/model", f"VENV={tmp_path}/venv"]

    plan = subprocess.check_output(command, cwd=PROJECT, text=True)

    assert ("'.[pi]'" in plan or "gpiod" in plan) == is_pi
