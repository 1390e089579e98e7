"""Load what jobs need before they are timed: once for all forks, or in each spawned worker."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

import simcore


def warm_up(modules: Iterable[str] = ()) -> None:
    """Load what the first pages need, and these modules."""
    for name in set(simcore.__all__) - {"plot"}:
        getattr(simcore, name)
    import_module("scipy.sparse")
    import_module("simcore.dice").parse("d6")  # which builds the parser
    load(modules)


def load(names: Iterable[str]) -> None:
    """Import modules that earlier jobs needed."""
    for name in names:
        with suppress(ImportError):  # an extension module may go by a name that finds nothing
            import_module(name)
