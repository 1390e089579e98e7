"""All that differs between Linux, macOS and Windows."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal

import psutil

StartMethod = Literal["fork", "spawn"]

# Windows has no fork, and macOS's own libraries may crash after one.
START_METHOD: StartMethod = "fork" if sys.platform == "linux" else "spawn"

BRIEF_NICENESS = 2  # every visitor waits for the server's one core, so no worker should take it
NICEST = 19

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection

    def start_with_pipe(
        command: Sequence[str], environment: Mapping[str, str], pipe: Connection
    ) -> subprocess.Popen[bytes]:
        """Start a program that inherits this end of a pipe, under the same number."""
        os.set_handle_inheritable(pipe.fileno(), True)
        return subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [pipe.fileno()]}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,  # which Ctrl-C does not reach
        )

    def lower_own_priority() -> None:
        """What a new worker does first."""
        lower_priority(os.getpid(), BRIEF_NICENESS)

    def lower_priority(pid: int, niceness: int) -> None:
        """Windows has only two classes below the usual one."""
        is_brief = niceness == BRIEF_NICENESS
        priority = psutil.BELOW_NORMAL_PRIORITY_CLASS if is_brief else psutil.IDLE_PRIORITY_CLASS
        with suppress(psutil.Error):
            psutil.Process(pid).nice(priority)

else:
    from multiprocessing.connection import Connection as Connection

    def start_with_pipe(
        command: Sequence[str], environment: Mapping[str, str], pipe: Connection
    ) -> subprocess.Popen[bytes]:
        """Start a program that inherits this end of a pipe, under the same number."""
        return subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, pass_fds=[pipe.fileno()]
        )

    def lower_own_priority() -> None:
        """What a new worker does first."""
        os.setpgid(0, 0)  # Linux gives each thread its own priority, and a group reaches them all
        os.nice(BRIEF_NICENESS)

    def lower_priority(pid: int, niceness: int) -> None:
        """Make a worker so much nicer than this process."""
        own = psutil.Process().nice()
        with suppress(ProcessLookupError, PermissionError):  # either, once the worker has died
            os.setpriority(os.PRIO_PGRP, pid, min(own + niceness, NICEST))
