"""The supervisor's process. Its argument is the number of its connection to the server."""

import signal
import sys
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

import simcore
from simcore import dice
from simcore.web.workers.supervisor import Supervisor


def _warm_up() -> None:
    """Load what the first pages need, while the server is still starting."""
    for name in set(simcore.__all__) - {"plot"}:
        getattr(simcore, name)
    import_module("scipy.sparse")
    dice.parse("d6")  # which builds the parser


def main() -> None:
    """Supervise until the server hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to act on
    server = Connection(int(sys.argv[1]))
    allowance = server.recv()
    _warm_up()
    with TemporaryDirectory(prefix="dice-puzzles-") as folder:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the folder is removed
        try:
            Supervisor(server, allowance, Path(folder)).run()
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)


if __name__ == "__main__":
    main()
