"""Jobs for the tests. A worker imports this, so it must not import Streamlit."""

import os
import sys
import time
from importlib import import_module
from pathlib import Path
from threading import Thread

import psutil

from simcore import InputError
from simcore.base.operations import Cost, operation


class FussyError(InputError):
    def __init__(self, line, *, reason):
        super().__init__(f"Line {line}: {reason}")
        self.line = line


class Gate:
    """A folder in which each run of a job signs its process id, and waits to be let through."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir()

    def sign(self):
        (self.folder / f"{time.perf_counter_ns()}.{os.getpid()}").touch()

    @property
    def runs(self):
        return [int(file.suffix[1:]) for file in sorted(self.folder.glob("*.*"))]

    @property
    def is_open(self):
        return (self.folder / "open").exists()

    def open(self):
        (self.folder / "open").touch()
        return self

    def __eq__(self, other):
        return self.folder == other.folder

    def __hash__(self):
        return hash(self.folder)


def wait(gate, megabytes=0):
    held = b"x" * (megabytes * 10**6)
    gate.sign()
    while not gate.is_open:
        time.sleep(0.005)
    return len(held)


def spin(gate, megabytes=0):
    """Work that never reports, and so could not be asked to stop."""
    held = b"x" * (megabytes * 10**6)
    gate.sign()
    while not gate.is_open:
        sum(range(10_000))
    return len(held)


def spin_on_a_thread(gate):
    thread = Thread(target=spin, args=[gate])
    thread.start()
    thread.join()


def report(gate, *, progress):
    while not gate.is_open:
        progress(0.25)
        time.sleep(0.005)


@operation(lambda seconds: Cost(seconds, "Waiting", "Wait less."))
def estimated(gate, seconds, *, progress=None):
    return wait(gate)


def make(gate, size):
    gate.sign()
    return bytes(size)


def refuse(gate):
    gate.sign()
    raise FussyError(7, reason="no")


def divide(gate):
    gate.sign()
    return 1 / 0


def priority():
    return psutil.Process().nice()


def has_loaded(module):
    return module in sys.modules


def load_and_grow(module):
    """Leaves its worker too large to be used again."""
    import_module(module).ballast = b"x" * 60 * 10**6
