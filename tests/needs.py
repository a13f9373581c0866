"""Skips a test, naming the Debian package that it lacks. Call these inside a test or a fixture."""

import os
import shutil

import pytest


def program(name, package):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin:/sbin")
    return path or pytest.skip(f"needs the Debian package {package}")


def file(path, package):
    return path if os.path.exists(path) else pytest.skip(f"needs the Debian package {package}")
