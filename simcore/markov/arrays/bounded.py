"""Figures in floating point, each with a bound on its error."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from simcore.errors import InputError
from simcore.stats.histogram import Array

ROUNDING = 2.0**-53  # the relative error of one operation
UNDERFLOW = 1e-300  # covers whatever is lost to numbers too small for a float
TOLERANCE = 1e-6  # an answer whose relative error may be larger is refused


class InaccurateError(InputError):
    """An answer's bound is too poor for it to be given."""


@dataclass(frozen=True, eq=False)
class Bounded:
    """Each true figure lies within `errors` of its entry in `values`."""

    values: Array
    errors: Array

    def __getitem__(self, chosen: Array | slice | int) -> "Bounded":
        return Bounded(self.values[chosen], self.errors[chosen])

    def through(self, weights: csr_array) -> "Bounded":
        """The product `weights @ self`, for weights from 0 up that carry a few roundings."""
        terms = np.diff(weights.indptr) + 8
        rounding = ROUNDING * ((weights @ np.abs(self.values)).T * terms).T
        return Bounded(weights @ self.values, weights @ self.errors + rounding)

    def total(self) -> "Bounded":
        """The sum over the first axis."""
        rounding = ROUNDING * len(self.values) * np.abs(self.values).sum(axis=0)
        return Bounded(self.values.sum(axis=0), self.errors.sum(axis=0) + rounding)

    def checked(self, scale: Array | float) -> "Bounded":
        """These figures, if their errors are small beside `scale`."""
        if not (np.isfinite(self.values).all() and np.isfinite(self.errors).all()):
            raise InputError("This chain's figures pass the range of floating point.")
        if np.any(self.errors > TOLERANCE * scale + UNDERFLOW**0.5):
            raise InaccurateError(
                f"No method could solve this chain to within {TOLERANCE:g} of its figures. "
                "Use fractions, or simulate it."
            )
        return self
