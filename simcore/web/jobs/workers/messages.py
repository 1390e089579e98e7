"""What the server, the supervisor and the workers say to each other."""

from dataclasses import dataclass
from pathlib import Path

from simcore.base import limits
from simcore.web.jobs.workers.system import StartMethod


@dataclass(frozen=True)
class Allowance:
    """What the workers may use."""

    job_seconds: float = limits.JOB_SECONDS
    job_megabytes: float = limits.JOB_MEGABYTES
    server_megabytes: float = limits.SERVER_MEGABYTES
    result_megabytes: float = limits.RESULT_MEGABYTES


@dataclass(frozen=True)
class Setup:
    """The supervisor is told this first."""

    allowance: Allowance
    start_method: StartMethod
    server_pid: int  # in a virtual environment on Windows, the server is not its parent


@dataclass(frozen=True)
class Ready:
    """A new worker has loaded the library, and can take a job."""


@dataclass(frozen=True)
class Request:
    """Work to do. `call` is a pickled function and its arguments."""

    job: int
    call: bytes
    is_heavy: bool = False  # whether it has the one slot for heavy work


@dataclass(frozen=True)
class Stop:
    """Nobody wants this job any more."""

    job: int


@dataclass(frozen=True)
class Report:
    """How far a job has come. The share is None while it waits for the heavy slot."""

    job: int
    share: float | None
    doing: str = ""


@dataclass(frozen=True)
class Answer:
    """A job's pickled result, or the file that holds it if it is large, or its pickled error."""

    job: int
    pickled: bytes | Path
    is_error: bool = False
    would_repeat: bool = True  # if the job were run again
    imported: tuple[str, ...] = ()  # the modules that the worker had to load


def result_file(folder: Path, job: int) -> Path:
    """Where a large result is left for the server."""
    return folder / f"{job}.pickle"
