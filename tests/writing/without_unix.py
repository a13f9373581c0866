"""Runs a module, as `python -m` does, with the parts of Python that Windows lacks taken away."""

# Python's own modules choose their way by the system, so they are imported while it is still whole.
import asyncio  # noqa: F401
import errno
import os
import runpy
import select
import shutil
import signal
import socket
import subprocess  # noqa: F401
import sys
import tempfile  # noqa: F401
import time

MODULES = "fcntl grp pty pwd resource syslog termios tty"
NAMES = {
    os: """O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK O_SYNC chown eventfd fchmod fchown fdatasync fork
        getegid geteuid getgid getuid killpg mkfifo nice pipe2 pread pwrite sched_getaffinity
        sched_setscheduler setsid statvfs sync uname""",
    signal: "SIGALRM SIGHUP SIGKILL SIGPIPE SIGUSR1 SIGXCPU alarm pthread_kill pthread_sigmask setitimer",
    select: "epoll poll",
    socket: "SO_REUSEPORT MSG_DONTWAIT TCP_USER_TIMEOUT",
    errno: "EREMOTEIO",
    time: "clock_gettime clock_gettime_ns tzset",
}


class WithoutUnix:
    """One of Python's module finders, but blind to those modules."""

    def __init__(self, finder):
        self.finder = finder

    def find_spec(self, name, *args):
        return None if name in MODULES.split() else self.finder.find_spec(name, *args)

    def __getattr__(self, name):
        return getattr(self.finder, name)


sys.meta_path[:] = map(WithoutUnix, sys.meta_path)
for name in MODULES.split():
    sys.modules.pop(name, None)
for module, names in NAMES.items():
    for name in names.split():
        delattr(module, name)


def open_no_folder(path, *args, open_anything=os.open, **keywords):
    if os.path.isdir(path):
        raise PermissionError(errno.EACCES, "Windows opens no folder", path)
    return open_anything(path, *args, **keywords)


os.open = open_no_folder
shutil._use_fd_functions = False  # as on Windows, for the same reason

del sys.argv[0]
sys.path[0] = os.getcwd()
runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
