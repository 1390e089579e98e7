"""The supervisor's process. Its argument is the number of its connection to the server."""

import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from simcore.web.jobs.workers.supervisor import Supervisor
from simcore.web.jobs.workers.system import Connection


def main() -> None:
    """Supervise until the server hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to act on
    server = Connection(int(sys.argv[1]))
    setup = server.recv()
    # On Windows, the folder cannot go while the server has a file of it open.
    with TemporaryDirectory(prefix="dice-puzzles-", ignore_cleanup_errors=True) as folder:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the folder is removed
        try:
            Supervisor(server, setup, Path(folder)).run()
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)


if __name__ == "__main__":
    main()
