"""Count whole numbers without sorting them, where their range allows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def count_values(samples: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """The distinct values in rising order, and how often each occurs."""
    if samples.size and np.can_cast(samples.dtype, np.intp):
        lowest = int(samples.min())
        if int(samples.max()) - lowest < samples.size:
            counts = np.bincount(np.subtract(samples, lowest, dtype=np.intp).ravel())
            seen = counts.nonzero()[0]
            return seen.astype(np.int64) + lowest, counts[seen]
    values, counts = np.unique(samples, return_counts=True)
    return values.astype(np.int64), counts
